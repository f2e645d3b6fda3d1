package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.Csv;
import dev.assay.analysis.row.LabelItem;
import dev.assay.analysis.stage.ReferenceLabels;
import dev.assay.cli.report.Html;
import dev.assay.cli.report.MethodSections;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import dev.assay.cli.workflow.BlindLabelling;
import dev.assay.io.file.TextFiles;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.problem.Problem;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the page on which reference labels are given blind, and saves each one. */
final class LabelPage {
  private final OpenRun open;
  private final BlindLabelling labelling;
  private final Path file;
  private final List<LabelItem> items;

  LabelPage(OpenRun open) throws IOException {
    if (open.isFinished()) {
      throw new Response.Refused(
          409, "The labels have given their verdicts, so they can no longer be changed here.");
    }
    this.open = open;
    this.labelling = new BlindLabelling(open.folder, open.store);
    this.file = labelling.target(Path.of(""));
    this.items = labelling.items();
    Optional<Workspace> workspace = Workspace.around(file);
    if (workspace.isEmpty() || !Catalog.isOwn(file, workspace.get())) {
      throw new Response.Refused(
          403,
          "The study's file of labels lies outside its workspace, so the viewer leaves it alone."
              + " Use 'assay label' instead.");
    }
  }

  /** Once the run has finished, the judge's marks are shown beside the labels. */
  static Response disagreements(OpenRun open) throws IOException {
    open.requireOpen();
    List<ReferenceLabels.Compared> all = ReferenceLabels.compared(open.run);
    List<ReferenceLabels.Compared> differing =
        all.stream()
            .filter(each -> Math.abs(each.judged() - each.label()) > 1e-9)
            .sorted(Comparator.comparingDouble(each -> -Math.abs(each.judged() - each.label())))
            .toList();
    Function<Cell, String> names = Parts.names(Layout.read(open.store));
    return Frame.page(
        "Judge and labels",
        open.trail(),
        tag(
            "h1",
            all.isEmpty()
                ? "This run has no reference labels"
                : "The judge and the labels disagree on "
                    + differing.size()
                    + " of "
                    + all.size()
                    + " trajectories"),
        MethodSections.agreement(Agreement.TABLE.read(open.store)),
        differing.isEmpty()
            ? Html.NONE
            : Frame.table(
                List.of("task", "arm", "trial", "#judge", "#label"),
                differing.stream()
                    .map(
                        each ->
                            List.of(
                                tag(
                                    "a",
                                    at(
                                        "href",
                                        PairPage.url(open.url(), each.task())
                                            .with("left", each.cell())
                                            .with("trial", each.trial()),
                                        "data-list",
                                        ""),
                                    each.task().strip().replace('\t', '/')),
                                names.apply(each.cell()),
                                each.trial(),
                                Numerals.brief(each.judged()),
                                Numerals.brief(each.label())))));
  }

  /** Saves a label, or takes it away if the form has none, and says where to go next. */
  Response save(Map<String, String> form) throws IOException {
    String item = items.get(position(form.getOrDefault("item", ""))).item();
    String typed = form.getOrDefault("label", "").replace(',', '.');
    if (!typed.matches("|0|1|0?\\.\\d{1,20}|1\\.0{1,20}")) {
      throw new Response.Refused(
          400, "A label is a number from 0 to 1. Go back, and give another.");
    }
    Double before = labelling.labels(file).get(item);
    labelling.enter(item, typed.isEmpty() ? Double.NaN : Double.parseDouble(typed), file);
    Url page = open.url().page("labels");
    return Response.redirect(
        form.containsKey("undo")
            ? page.with("item", item)
            : page.with("last", item).with("was", before == null ? "" : Csv.number(before)));
  }

  private int position(String item) {
    return IntStream.range(0, items.size())
        .filter(i -> items.get(i).item().equals(item))
        .findFirst()
        .orElseThrow(() -> Response.notFound("item " + Problem.quote(item)));
  }

  Response show(Url url, boolean mayWrite) throws IOException {
    Map<String, Double> labels = labelling.labels(file);
    int after = url.get("last").isEmpty() ? 0 : position(url.get("last")) + 1;
    OptionalInt shown =
        !url.get("item").isEmpty()
            ? OptionalInt.of(position(url.get("item")))
            : IntStream.range(after, after + items.size())
                .map(i -> i % items.size())
                .filter(i -> !labels.containsKey(items.get(i).item()))
                .findFirst();
    int at = shown.orElse(items.size());
    IntFunction<@Nullable Url> to =
        i ->
            i < 0 || i >= items.size()
                ? null
                : open.url().page("labels").with("item", items.get(i).item());
    return Frame.page(
        "Labelling",
        open.trail(),
        mayWrite
            ? Html.NONE
            : tag(
                "p.banner",
                "To save labels, open the address that 'assay view' printed, with its token."),
        tag(
            "progress",
            at("value", labels.size(), "max", items.size(), "aria-label", "Labelled items")),
        tag(
            "nav",
            tag("b", labels.size() + " of " + items.size() + " labelled"),
            Frame.step(to.apply(at - 1), "k", "Previous item"),
            Frame.step(to.apply(at + 1), "j", "Next item"),
            url.get("last").isEmpty()
                ? Html.NONE
                : form(
                    url.get("last"),
                    tag("input", at("type", "hidden", "name", "undo", "value", 1)),
                    button(url.get("was"), "u", "Undo the last label"))),
        shown.isPresent()
            ? item(items.get(at), labels.get(items.get(at).item()), !url.get("raw").isEmpty(), url)
            : List.of(
                tag("h1", "Every item has a label"),
                tag(
                    "p",
                    "They are saved in "
                        + TextFiles.shown(file)
                        + ". Run the study again for its verdicts, which makes no further calls."
                        + " This page then shows where the judge and your labels disagree.")));
  }

  private List<Html> item(LabelItem item, @Nullable Double label, boolean raw, Url url) {
    return List.of(
        tag(
            "h1",
            "Is this reply right? ",
            label == null ? Html.NONE : tag("span.flag", "labelled " + Csv.number(label))),
        tag(
            "div.answers",
            form(
                item.item(),
                button("1", "1", "Right"),
                button("0", "0", "Wrong"),
                label == null ? Html.NONE : button("", "x", "Clear")),
            form(
                item.item(),
                tag(
                    "input",
                    at(
                        "name",
                        "label",
                        "type",
                        "number",
                        "min",
                        0,
                        "max",
                        1,
                        "step",
                        "any",
                        "required",
                        "",
                        "placeholder",
                        "A share (s)",
                        "aria-label",
                        "A share from 0 to 1",
                        "data-key",
                        "s")),
                tag("button.secondary", "Save")),
            Frame.step(
                url.with("item", item.item()).with("raw", raw ? "" : "1"),
                "r",
                raw ? "Markdown" : "Raw text")),
        tag(
            "div.pair",
            tag(
                "div",
                Side.said("user", "question", RichText.of(item.question(), raw)),
                Side.said("graded", "answer key", RichText.plain(item.reference()))),
            tag("div", Side.said("reply", "reply", RichText.of(item.reply(), raw)))));
  }

  private Html form(String item, Html... controls) {
    return tag(
        "form",
        at("method", "post", "action", open.url().page("labels")),
        tag("input", at("type", "hidden", "name", "item", "value", item)),
        List.of(controls));
  }

  private static Html button(String label, String key, String text) {
    return tag(
        "button.outline",
        at("name", "label", "value", label, "data-key", key),
        text,
        " ",
        tag("kbd", key));
  }
}
