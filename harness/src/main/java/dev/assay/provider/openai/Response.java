package dev.assay.provider.openai;

import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;

/** A server's whole response, with its body decompressed. */
record Response(HttpResponse head, byte[] body) {
  int status() {
    return head.getCode();
  }

  /** A header's value, or an empty text. */
  String header(String name) {
    Header header = head.getFirstHeader(name);
    return header == null ? "" : header.getValue().strip();
  }
}
