package dev.assay.call;

import dev.assay.provider.Models;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Site;
import dev.assay.run.LocalStore;
import dev.assay.study.ModelSpec;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Set;

/**
 * Calls one model outside any run, with the retries and the rate limit that a run would apply. It
 * stores nothing, and is safe to share between threads.
 */
public final class SingleModelClient implements AutoCloseable {
  private final StopFlag stopFlag = new StopFlag();
  private final ModelSpec model;
  private final Site site;
  private final Endpoint endpoint;

  public SingleModelClient(String name, ModelSpec model, Site site, Clock clock) {
    this.model = model;
    this.site = site;
    Provider provider = Models.provider(model);
    // An account that has no cap, and is never flushed, writes nothing to its store.
    SpendLimiter uncapped = new SpendLimiter(new LocalStore(site.folder()), null, stopFlag);
    this.endpoint =
        new Endpoint(
            new Endpoint.Plan(
                name,
                "",
                provider.simulated(),
                provider.terms(model.settings()),
                () -> provider.open(model.settings(), site),
                model.concurrency(),
                1,
                Set.of()),
            new Endpoint.Shared(uncapped, stopFlag, clock, stopFlag));
  }

  /** What a call would lack on this machine, such as a key. */
  public List<String> lacks() {
    return Models.provider(model).lacks(model.settings(), site);
  }

  /**
   * Gets a reply.
   *
   * @throws CallFailure when this request has none
   * @throws StopFlag.Stopped when no further request would have one
   */
  public Answer ask(Request request) throws IOException {
    Model open = endpoint.borrow();
    try {
      return endpoint.call(
          open,
          request,
          failure -> {
            if (failure.kind() == CallFailure.Kind.CRASHED) {
              endpoint.crashed(failure);
            }
          });
    } finally {
      endpoint.giveBack(open);
    }
  }

  /** Stops all calls, and returns the exception that the caller should throw. */
  public StopFlag.Stopped stop(String why) {
    return endpoint.stop(why);
  }

  /** Why the calls stopped, once they have. */
  public String stopReason() {
    return stopFlag.reason().orElseThrow().reason();
  }

  @Override
  public void close() {
    endpoint.close();
  }
}
