package dev.assay.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SitesTest {
  @TempDir Path folder;

  private Optional<String> secret(String file, Map<String, String> environment) throws IOException {
    Files.writeString(folder.resolve(".env"), file);
    return Sites.of(folder.resolve("specs"), environment::get).secrets().apply("KEY");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "KEY=a#=1",
        "\uFEFFKEY=a#=1\r\n",
        "export KEY = \"a#=1\" # mine",
        "KEY='a#=1'",
        "KEY=old\nrubbish\nKEY=a#=1  # new\n#KEY=x\nMY_KEY=y"
      })
  void readsEnvFilesAsPeopleWriteThem(String file) throws IOException {
    assertThat(secret(file, Map.of())).contains("a#=1");
  }

  @Test
  void theEnvironmentWinsUnlessItIsBlank() throws IOException {
    assertThat(secret("KEY=file", Map.of("KEY", "set"))).contains("set");
    assertThat(secret("KEY=file", Map.of("KEY", " "))).contains("file");
    assertThat(secret("KEY= # fill in", Map.of())).isEmpty();
  }
}
