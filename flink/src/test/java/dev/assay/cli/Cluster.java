package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The cluster that the repository's script starts, on free ports. */
record Cluster(Path folder, String address) {
  static final Path MODULE = Path.of(System.getProperty("assay.root"), "flink");
  static final String KEY_NAME = "ASSAY_TEST_WORKER_KEY";
  static final String KEY = "sk-Wk48nQz1Rb77LmXc2Vd90TpE";

  static Cluster start(Path folder) throws Exception {
    String rest;
    String rpc;
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    try (ServerSocket first = new ServerSocket(0, 1, loopback);
        ServerSocket second = new ServerSocket(0, 1, loopback)) {
      rest = "" + first.getLocalPort();
      rpc = "" + second.getLocalPort();
    }
    ProcessBuilder script =
        new ProcessBuilder(MODULE + "/cluster", "start", folder.toString(), rest, rpc);
    script.environment().put(KEY_NAME, KEY);
    return new Cluster(folder, run(script).passes().out().strip());
  }

  void stop() throws Exception {
    run(new ProcessBuilder(MODULE + "/cluster", "stop", folder.toString())).passes();
  }

  long pid(String member) throws IOException {
    return Long.parseLong(Files.readString(folder.resolve(member + ".pid")).strip());
  }

  /** The addresses on which a process listens. */
  static List<String> listening(long pid) throws Exception {
    return run(new ProcessBuilder("ss", "-Hltunp"))
        .passes()
        .out()
        .lines()
        .filter(line -> line.contains("pid=" + pid + ","))
        .map(line -> line.split("\\s+")[4])
        .toList();
  }

  /** Runs a command, whose two outputs are given as one. */
  static Lab.Result run(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Lab.Result(process.waitFor(), output, output);
  }
}
