package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Freezes and runs the two small studies of {@code config/warm-up}, so that the launcher can
 * archive the classes that they load. The live one calls a server in this process, on loopback.
 */
public final class WarmUp {
  private static final String BODY =
      "{\"choices\":[{\"message\":{\"content\":\"It is"
          + " 4.\"},\"finish_reason\":\"stop\"}],\"usage\":{\"prompt_tokens\":9,\"completion_tokens\":4}}";

  private WarmUp() {}

  /** Takes a copy of the folder, which it changes. */
  public static void main(String[] args) throws IOException {
    ServerSocket listener = new ServerSocket(0, 0, InetAddress.getAllByName("127.0.0.1")[0]);
    Thread server = new Thread(() -> serve(listener));
    server.setDaemon(true);
    server.start();
    for (String study : List.of("simulated", "live")) {
      Path spec = Path.of(args[0], "specs", study + ".yaml");
      Files.writeString(
          spec, Files.readString(spec).replace("PORT", Integer.toString(listener.getLocalPort())));
      for (String command : List.of("freeze", "run")) {
        int exit = Main.run(List.of(command, spec.toString()), Console.system());
        if (exit != 0) {
          System.exit(exit);
        }
      }
    }
    System.exit(0);
  }

  private static void serve(ServerSocket listener) {
    while (true) {
      try (Socket client = listener.accept()) {
        client
            .getOutputStream()
            .write(
                ("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: "
                        + BODY.length()
                        + "\r\n\r\n"
                        + BODY)
                    .getBytes(UTF_8));
        client.getInputStream().readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
