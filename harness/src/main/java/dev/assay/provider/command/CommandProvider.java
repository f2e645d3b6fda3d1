package dev.assay.provider.command;

import dev.assay.problem.Problem;
import dev.assay.process.Launch;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Site;
import dev.assay.provider.spi.Terms;
import dev.assay.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code command} provider. */
public final class CommandProvider implements Provider {
  @Override
  public String name() {
    return "command";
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
  public Optional<String> whyLocal(Settings settings) {
    return Optional.of("the command provider starts a program from the workspace");
  }

  @Override
  public Terms terms(Settings settings) {
    CommandSettings agent = settings.as(CommandSettings.class);
    return new Terms(
        "command",
        agent.retries(),
        agent.retryWait(),
        agent.requestsPerMinute(),
        agent.price(),
        agent.maxTokens(),
        0,
        agent.stateless());
  }

  @Override
  public List<String> lacks(Settings settings, Site site) {
    CommandSettings agent = settings.as(CommandSettings.class);
    Launch launch = agent.launch(site);
    List<String> faults = new ArrayList<>();
    if (!launch.findsProgram()) {
      faults.add(
          "command starts with "
              + Problem.quote(agent.command().get(0))
              + ", which is not an executable program. Give a name on PATH or a path from the"
              + " spec's folder, and each argument as a word of its own.");
    }
    for (String file : Unpinned.in(agent, site.folder())) {
      faults.add(
          "command names the file "
              + Problem.quote(file)
              + ", which files omits, so an edit to it would not be drift. Add it to files, and run"
              + " 'assay amend' if the study is frozen. If the agent writes to it, pass its path"
              + " through env instead.");
    }
    for (String name : agent.env()) {
      if (!launch.secrets().containsKey(name)) {
        faults.add(
            "env names "
                + name
                + ", which is not set. Export it, or add it to the workspace's .env.");
      }
    }
    return faults;
  }

  @Override
  public Model open(Settings settings, Site site) {
    CommandSettings agent = settings.as(CommandSettings.class);
    return new CommandModel(agent, agent.launch(site));
  }
}
