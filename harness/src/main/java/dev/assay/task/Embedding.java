package dev.assay.task;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/**
 * An embedding vector of unit length, kept at 16 bits a dimension so that it is small and exact
 * when stored.
 */
public final class Embedding {
  private final short[] parts;

  private Embedding(short[] parts) {
    this.parts = parts;
  }

  /** The direction of a vector that is not zero. */
  public static Embedding of(double[] vector) {
    double[] unit = unit(vector);
    short[] parts = new short[unit.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = (short) Math.rint(unit[i] * Short.MAX_VALUE);
    }
    return new Embedding(parts);
  }

  public static double[] unit(double[] vector) {
    double squares = 0;
    for (double part : vector) {
      squares += part * part;
    }
    double length = Math.sqrt(squares);
    double[] unit = new double[vector.length];
    Arrays.setAll(unit, i -> vector[i] / length);
    return unit;
  }

  public double cosine(Embedding other) {
    long sum = 0;
    for (int i = 0; i < parts.length; i++) {
      sum += (long) parts[i] * other.parts[i];
    }
    return sum / ((double) Short.MAX_VALUE * Short.MAX_VALUE);
  }

  public int dimensions() {
    return parts.length;
  }

  /** The vector as one line of Base64. */
  public String text() {
    return Base64.getEncoder().encodeToString(bytes());
  }

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if the line is not Base64
   */
  public static Embedding parse(String line) {
    return read(Base64.getDecoder().decode(line));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Embedding read(byte[] bytes) {
    short[] parts = new short[bytes.length / Short.BYTES];
    ByteBuffer.wrap(bytes).asShortBuffer().get(parts);
    return new Embedding(parts);
  }

  @JsonValue
  byte[] bytes() {
    byte[] bytes = new byte[parts.length * Short.BYTES];
    ByteBuffer.wrap(bytes).asShortBuffer().put(parts);
    return bytes;
  }
}
