package dev.assay.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZipStoreTest {
  @ParameterizedTest
  @ValueSource(strings = {"/", "\\"})
  void aRunIsFoundWhicheverSlashTheArchiverWrote(String slash, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("run.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String path : List.of("s/manifest.json", "s/1-tasks/", "s/1-tasks/index.jsonl")) {
        out.putNextEntry(new ZipEntry(path.replace("/", slash)));
        out.write('x');
      }
    }

    try (ZipStore zip = ZipStore.open(file)) {
      assertThat(zip.list("")).containsExactly("1-tasks/index.jsonl", "manifest.json");
      assertThat(zip.bytes("1-tasks/index.jsonl")).containsExactly('x');
    }
  }
}
