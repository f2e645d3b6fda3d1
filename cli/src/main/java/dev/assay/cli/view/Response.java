package dev.assay.cli.view;

import java.util.HashMap;
import java.util.Map;

/** What the viewer answers to one request. */
record Response(int status, Map<String, String> headers, byte[] body) {
  /** Thrown to answer with a page that explains why there is nothing else to show. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final int status;

    Refused(int status, String reason) {
      super(reason);
      this.status = status;
    }
  }

  static Response of(String type, byte[] body) {
    return new Response(200, Map.of("Content-Type", type + "; charset=utf-8"), body);
  }

  static Response redirect(Url to) {
    return new Response(303, Map.of("Location", to.toString()), new byte[0]);
  }

  static Refused notFound(String what) {
    return new Refused(404, "There is no " + what + " here. The link may be for another folder.");
  }

  Response with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Response(status, more, body);
  }

  Response withStatus(int other) {
    return new Response(other, headers, body);
  }
}
