package dev.assay.process;

import dev.assay.problem.Problem;
import dev.assay.provider.spi.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Describes an external program as the spec gives it, and checks that it can be run.
 *
 * @param files its source, which the lock pins
 * @param env the names of the variables that it is given
 */
public record Program(List<String> command, List<String> files, List<String> env) {
  /** A shorter value, such as 1, may be an honest answer, and scrubbing it would change a grade. */
  public static final int SHORTEST_SECRET_IN_REPLY = 16;

  public Launch launch(Site site) {
    Map<String, String> secrets = new TreeMap<>();
    env.forEach(name -> site.secrets().apply(name).ifPresent(value -> secrets.put(name, value)));
    return new Launch(Python.withInterpreter(command), site.folder(), secrets);
  }

  /** Lists what keeps it from being run at this site, each with its remedy. It starts nothing. */
  public List<String> lacks(Site site) {
    Launch launch = launch(site);
    List<String> faults = new ArrayList<>();
    if (!launch.findsProgram()) {
      faults.add(
          "command starts with "
              + Problem.quote(command.get(0))
              + ", which is not an executable program. Give a name on PATH or a path from the"
              + " spec's folder, and each argument as a word of its own.");
    }
    for (String file : UnpinnedFiles.in(this, site.folder())) {
      faults.add(
          "command names the file "
              + Problem.quote(file)
              + ", which files omits, so an edit to it would not be drift. Add it to files, and run"
              + " 'assay amend' if the study is frozen. If the program writes to it, pass its path"
              + " through env instead.");
    }
    for (String name : env) {
      if (!launch.secrets().containsKey(name)) {
        faults.add(
            "env names "
                + name
                + ", which is not set. Export it, or add it to the workspace's .env.");
      }
    }
    return faults;
  }
}
