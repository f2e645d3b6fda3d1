package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Site;
import dev.assay.provider.spi.Terms;
import dev.assay.provider.spi.Usage;
import dev.assay.spi.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A model that notes what it is sent, and repeats the last message or a fixed reply. */
public final class ListeningProvider implements Provider {
  /** By the {@code log} setting, so that tests do not hear each other. */
  private static final Map<String, List<Request>> HEARD = new ConcurrentHashMap<>();

  private static final Map<String, Model> SCRIPTS = new ConcurrentHashMap<>();

  private record Written(
      String log,
      @Nullable String reply,
      int retries,
      @Nullable Integer maxTokens,
      Terms.@Nullable Price price,
      boolean stateless) {}

  /** Has the model with this log reply as a test says. */
  static void script(Path log, Model script) {
    SCRIPTS.put(log.toString(), script);
  }

  /** The requests since this was last called. */
  static List<Request> drain(Path log) {
    return requireNonNullElse(HEARD.remove(log.toString()), List.of());
  }

  @Override
  public String name() {
    return "listening";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public boolean simulated() {
    return false;
  }

  @Override
  public Model open(Settings settings, Site site) {
    Written written = settings.as(Written.class);
    return request -> {
      HEARD.computeIfAbsent(written.log(), log -> new CopyOnWriteArrayList<>()).add(request);
      if (SCRIPTS.containsKey(written.log())) {
        return SCRIPTS.get(written.log()).reply(request);
      }
      String last = request.messages().get(request.messages().size() - 1).content();
      return new Reply(requireNonNullElse(written.reply(), last), new Usage(3, 2));
    };
  }

  @Override
  public Terms terms(Settings settings) {
    Written written = settings.as(Written.class);
    return new Terms(
        "test",
        written.retries(),
        0,
        null,
        written.price(),
        written.maxTokens(),
        0,
        written.stateless());
  }
}
