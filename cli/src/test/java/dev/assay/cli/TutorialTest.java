package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.run.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows the README, the tutorial and the guides as a reader would, and compares what they show
 * with what happens. The end of {@code docs/README.md} gives the conventions of their code blocks.
 */
@Tag("slow")
class TutorialTest {
  private static final Path ROOT = Path.of(System.getProperty("assay.root"));
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```");
  private static final Pattern FILE = Pattern.compile("(?:#|%|<!--) (Save as|From) (\\S+).*\n");
  private static final Pattern EXIT = Pattern.compile("# exits with (\\d)");

  @TempDir Path home;
  private Lab lab;

  static Stream<String> pages() throws IOException {
    return Stream.concat(
        Stream.of("docs/tutorial.md"),
        new LocalStore(ROOT)
            .list("docs/guides").stream().filter(page -> !page.endsWith("/python.md")));
  }

  /** What the pages take a reader to have: a clone in ~/assay, and Inspect's logs in ~/logs. */
  @BeforeEach
  void fillHome() throws IOException {
    new Lab(home)
        .write("logs/baseline.json", Logs.inspect(22))
        .write("logs/reminded.json", Logs.inspect(31));
    for (String folder : List.of("specs", "prereg", "runs/local-model")) {
      for (String file : new LocalStore(ROOT).listAll(folder)) {
        Path copy = home.resolve("assay").resolve(file);
        Files.createDirectories(copy.getParent());
        Files.copy(ROOT.resolve(file), copy);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aPageWorksFromAnEmptyFolder(String page) throws Exception {
    follow(page, Files.createDirectory(home.resolve("work")));
  }

  @Test
  void theReadmeWorksInAClone() throws Exception {
    follow("README.md", home.resolve("assay"));
  }

  private void follow(String page, Path folder) throws Exception {
    lab = new Lab(folder, Instant.now());
    List<MatchResult> blocks = BLOCK.matcher(new Lab(ROOT).read(page)).results().toList();
    assertThat(blocks).extracting(block -> block.group(1)).contains("sh", "text");
    try (ChatServer server = new ChatServer(GuideStandIns::answer)) {
      StringBuilder printed = new StringBuilder();
      for (MatchResult block : blocks) {
        String body = block.group(2);
        Matcher file = FILE.matcher(body);
        if (file.lookingAt() && file.group(1).equals("From")) {
          assertShows(lab.read(file.group(2)), body.substring(file.end()));
        } else if (file.lookingAt()) {
          lab.write(file.group(2), onLoopback(body, server));
        } else if (block.group(1).equals("text")) {
          assertShows(printed.toString(), body);
        } else if (block.group(1).equals("sh")) {
          printed.setLength(0);
          for (String line : body.lines().toList()) {
            printed.append(type(line));
          }
        }
      }
    }
  }

  /** A spec must give each service's address, so that no call can go to the vendor's default. */
  private static String onLoopback(String spec, ChatServer server) {
    Pattern address = Pattern.compile("base_url: \\S+");
    assertThat(address.matcher(spec).results().count())
        .as(spec)
        .isEqualTo(Pattern.compile("provider: (openai|anthropic)").matcher(spec).results().count());
    return address.matcher(spec).replaceAll("base_url: " + server.url());
  }

  /** Runs a line of a page, checks its exit code, and returns what it printed. */
  private String type(String line) throws Exception {
    List<String> words = List.of(line.replaceFirst(" +# .*", "").split(" +"));
    // Maven is what runs this test.
    if (line.contains("# not run in CI") || words.get(0).equals("mvn")) {
      return "";
    }
    if (words.get(0).equals("cd")) {
      lab = new Lab(lab.root.resolve(words.get(1)), Instant.now());
      return "";
    }
    if (words.contains("--import")) {
      GuideStandIns.label(lab, words.get(words.indexOf("--import") + 1));
    }
    Lab.Result result = words.get(0).matches("(\\./)?assay") ? assay(words) : shell(line);
    String printed = (result.out() + result.err()).replace(lab.root + "/", "");
    Matcher exit = EXIT.matcher(line);
    assertThat(result.exit())
        .as("%s%n%s", line, printed)
        .isEqualTo(exit.find() ? Integer.parseInt(exit.group(1)) : 0);
    return printed;
  }

  /** Java cannot change its working folder, so each word that is a path is made absolute. */
  private Lab.Result assay(List<String> words) {
    String[] args = words.subList(1, words.size()).toArray(String[]::new);
    for (int i = 1; i < args.length; i++) {
      boolean folderOfInit = i == 1 && args[0].equals("init") && !args[i].startsWith("-");
      if (folderOfInit
          || args[i].matches(".*(/.*|\\.[a-z]+)")
          || Files.exists(lab.root.resolve(args[i]))) {
        args[i] = lab.path(args[i]);
      }
    }
    return lab.assay(args);
  }

  private Lab.Result shell(String line) throws Exception {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-c", line)
            .directory(lab.root.toFile())
            .redirectErrorStream(true);
    bash.environment().put("HOME", home.toString());
    Process process = bash.start();
    // A program that asks a question, as pdflatex does after an error, must not wait for an answer.
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Lab.Result(process.waitFor(), out, "");
  }

  /** Each line shown must be a whole line of the text, in order, unless it ends in " ...". */
  private static void assertShows(String text, String shown) {
    Iterator<String> lines = text.lines().map(String::stripTrailing).iterator();
    for (String line : shown.lines().filter(each -> !each.isBlank()).toList()) {
      String start = line.replaceFirst(" \\.\\.\\.$", "");
      boolean found = false;
      while (!found && lines.hasNext()) {
        String next = lines.next();
        found = start.equals(line) ? next.equals(line) : next.startsWith(start);
      }
      assertThat(found).as("The page shows%n%s%nwhich is not in%n%s", line, text).isTrue();
    }
  }
}
