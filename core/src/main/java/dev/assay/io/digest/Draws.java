package dev.assay.io.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;

/**
 * Creates random number generators that depend only on a seed and the identity of what is drawn,
 * never on the order of work or on a clock.
 *
 * <p>The state is the SHA-256 of the seed (8 bytes, big-endian) and then each part of the identity
 * (its UTF-8 length in 4 bytes, then its bytes). Its first 16 bytes seed XoRoShiRo128++.
 */
public final class Draws {
  private Draws() {}

  public static UniformRandomProvider of(long seed, String... identity) {
    return repeatable(seed, identity).get();
  }

  /** Gives that generator from its start each time, and computes the digest only once. */
  public static Supplier<UniformRandomProvider> repeatable(long seed, String... identity) {
    ByteBuffer state = state(seed, identity);
    return () -> new XoRoShiRo128PlusPlus(state.getLong(0), state.getLong(Long.BYTES));
  }

  /** A seed for something that draws on its own, such as a model. It hides the identity. */
  public static long seed(long seed, String... identity) {
    return state(seed, identity).getLong();
  }

  /** Each of some distinct ids with its place, from 0, in the random order for a purpose. */
  public static Map<String, Integer> order(long seed, String purpose, Stream<String> ids) {
    Map<String, Integer> places = new HashMap<>();
    ids.map(id -> Map.entry(id, state(seed, purpose, id).array()))
        .sorted(Map.Entry.comparingByValue(Arrays::compareUnsigned))
        .forEachOrdered(entry -> places.put(entry.getKey(), places.size()));
    return places;
  }

  private static ByteBuffer state(long seed, String... identity) {
    byte[][] parts = new byte[identity.length][];
    int size = Long.BYTES;
    for (int i = 0; i < parts.length; i++) {
      parts[i] = identity[i].getBytes(UTF_8);
      size += Integer.BYTES + parts[i].length;
    }
    ByteBuffer input = ByteBuffer.allocate(size).putLong(seed);
    for (byte[] part : parts) {
      input.putInt(part.length).put(part);
    }
    return ByteBuffer.wrap(Sha256.raw(input.array()));
  }
}
