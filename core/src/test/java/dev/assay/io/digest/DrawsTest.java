package dev.assay.io.digest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class DrawsTest {
  @Property(seed = "1", tries = 200)
  void aSeedIsTheDigestOfEachPartAfterItsLength(
      @ForAll long seed, @ForAll @Size(max = 4) List<String> identity) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(seed);
    for (String part : identity) {
      out.writeInt(part.getBytes(UTF_8).length);
      out.write(part.getBytes(UTF_8));
    }
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes.toByteArray());
    assertThat(Draws.seed(seed, identity.toArray(String[]::new)))
        .isEqualTo(ByteBuffer.wrap(digest).getLong());
  }
}
