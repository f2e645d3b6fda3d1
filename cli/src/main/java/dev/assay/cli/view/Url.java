package dev.assay.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hc.core5.net.URIBuilder;
import org.apache.hc.core5.net.WWWFormCodec;

/** The address of a page. It holds all that the page shows, so that it can be shared. */
record Url(List<String> path, SortedMap<String, String> query) {
  static Url of(String... path) {
    return new Url(List.of(path), new TreeMap<>());
  }

  static Url parse(URI uri) {
    URIBuilder parts = new URIBuilder(uri);
    return new Url(
        parts.getPathSegments().stream().filter(part -> !part.isEmpty()).toList(),
        fields(requireNonNullElse(uri.getRawQuery(), "")));
  }

  /** The fields of a query or a form, less those that are empty. */
  static SortedMap<String, String> fields(String encoded) {
    SortedMap<String, String> fields = new TreeMap<>();
    WWWFormCodec.parse(encoded, UTF_8)
        .forEach(field -> fields.put(field.getName(), requireNonNullElse(field.getValue(), "")));
    fields.values().removeIf(String::isEmpty);
    return fields;
  }

  String get(String name) {
    return query.getOrDefault(name, "");
  }

  /** A field that counts from 1, kept within a range. */
  int number(String name, int most) {
    return get(name).matches("\\d{1,9}")
        ? Math.max(1, Math.min(most, Integer.parseInt(get(name))))
        : 1;
  }

  /** This address with a field set, or removed if its value is empty. */
  Url with(String name, Object value) {
    SortedMap<String, String> other = new TreeMap<>(query);
    other.put(name, value.toString());
    other.values().removeIf(String::isEmpty);
    return new Url(path, other);
  }

  /** Another page of the same run, with the same query. */
  Url page(String name) {
    return new Url(List.of(path.get(0), path.get(1), name), query);
  }

  Url without(String... names) {
    return Stream.of(names).reduce(this, (url, name) -> url.with(name, ""), (a, b) -> b);
  }

  @Override
  public String toString() {
    URIBuilder url = new URIBuilder().setPathSegments(path.isEmpty() ? List.of("") : path);
    query.forEach(url::addParameter);
    return url.toString();
  }
}
