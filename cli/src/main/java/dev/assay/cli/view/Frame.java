package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cli.report.Html;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds what every page of the viewer has, and the controls that several use. */
final class Frame {
  /** The only files that are served as they are, by name, with their places on the class path. */
  static final Map<String, String> ASSETS =
      Map.of(
          "pico.css", "/META-INF/resources/webjars/picocss__pico/2.1.1/css/pico.min.css",
          "htmx.js", "/META-INF/resources/webjars/htmx.org/2.0.8/dist/htmx.min.js",
          "highlight.js", "/META-INF/resources/webjars/highlightjs/11.11.1/highlight.min.js",
          "report.css", "/dev/assay/cli/report/report.css",
          "view.css", "view.css",
          "view.js", "view.js");

  /** The back button then asks the server again, so that it never shows an old state. */
  private static final String HTMX =
      "{\"allowEval\":false,\"allowScriptTags\":false,\"includeIndicatorStyles\":false,\"historyCacheSize\":0,\"refreshOnHistoryMiss\":true}";

  private Frame() {}

  /** A whole page, below the links to those that lead to it. */
  static Response page(String title, List<Html> trail, Object... body) {
    Html head =
        tag(
            "head",
            tag("meta", at("charset", "utf-8")),
            tag("meta", at("name", "viewport", "content", "width=device-width, initial-scale=1")),
            tag("meta", at("name", "htmx-config", "content", HTMX)),
            tag("title", title + " · Assay"),
            tag("link", at("rel", "icon", "href", "data:,")),
            Stream.of("pico.css", "report.css", "view.css")
                .map(name -> tag("link", at("rel", "stylesheet", "href", "/assets/" + name))),
            Stream.of("htmx.js", "highlight.js", "view.js")
                .map(name -> tag("script", at("defer", "", "src", "/assets/" + name))));
    Html nav =
        tag(
            "nav.trail",
            at("aria-label", "Breadcrumb"),
            link(Url.of(), "Assay"),
            trail,
            tag("span", at("aria-current", "page"), title),
            tag("span", at("id", "status", "role", "status")));
    return Response.of(
        "text/html",
        ("<!DOCTYPE html>\n"
                + tag(
                        "html",
                        at("lang", "en"),
                        head,
                        tag("body", tag("header", nav), tag("main", body)))
                    .markup())
            .getBytes(UTF_8));
  }

  static Html link(Url to, Object... text) {
    return tag("a", at("href", to), List.of(text));
  }

  /** A link that a key follows too. Without an address, it is only its text. */
  static Html step(@Nullable Url to, String key, String text) {
    return to == null
        ? tag("span.note", text)
        : tag("a", at("href", to, "data-key", key), text, " ", tag("kbd", key));
  }

  /** Attributes by which the element with this id fetches its own next version from a page. */
  static List<Html.Attribute> reloading(String id, Url from, String when) {
    return at("hx-get", from, "hx-trigger", when, "hx-select", "#" + id, "hx-swap", "outerHTML");
  }

  static Html busy(String text) {
    return tag("p.note", at("aria-busy", true), text);
  }

  /** A labelled list of choices, given as each one's text by its value. */
  static Html select(String label, String name, Map<String, String> choices, String chosen) {
    return tag(
        "label",
        label,
        tag(
            "select",
            at("name", name, "id", name),
            choices.entrySet().stream()
                .map(
                    choice ->
                        tag(
                            "option",
                            at("value", choice.getKey()),
                            choice.getKey().equals(chosen) ? at("selected", "") : List.of(),
                            choice.getValue()))));
  }

  /** Hidden fields, by which a form keeps the rest of an address. */
  static Stream<Html> keeping(Url url) {
    return url.query().entrySet().stream()
        .map(
            field ->
                tag(
                    "input",
                    at("type", "hidden", "name", field.getKey(), "value", field.getValue())));
  }

  /** A table whose cells may hold links. A heading that starts with {@code #} is of figures. */
  static Html table(List<String> headings, Stream<List<?>> rows) {
    return tag("div.scroll", Parts.wholeTable(headings, rows));
  }

  /** The links to the pages before and after one, where the field counts them. */
  static Html pager(Url url, String field, int page, int pages) {
    return pages < 2
        ? Html.NONE
        : tag(
            "nav",
            at("aria-label", "Pages"),
            step(page > 1 ? url.with(field, page - 1) : null, "[", "Previous page"),
            tag("span", "Page " + page + " of " + Numerals.count(pages)),
            step(page < pages ? url.with(field, page + 1) : null, "]", "Next page"));
  }
}
