package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.LabelItem;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes a reader's and a labeller's ways through the viewer, by keyboard, in headless Chromium. */
@Tag("slow")
class ViewerBrowserTest {
  @TempDir Path root;

  @Test
  void fromAVerdictToItsTranscriptsAndBack() throws Exception {
    Lab lab = Viewed.sums(root.resolve("lab")).frozen();
    lab.on("run").passes();
    try (Viewed viewed = new Viewed(lab);
        Browser browser = new Browser(root.resolve("profile"))) {
      browser.open(viewed.viewer.url()).sees("Studies").photograph("studies");
      assertThat(browser.evaluate("location.search")).isEmpty();
      browser
          .type("j" + Browser.ENTER)
          .sees("History")
          .photograph("study")
          .type("j" + Browser.ENTER)
          .sees("30 of 30 tasks")
          .photograph("tasks");
      browser
          .click("#show [value=below]")
          .sees("1 of 30 tasks")
          .click("#show [value=above]")
          .sees("13 of 30 tasks");
      browser
          .type(Browser.ESCAPE + "/zebra" + Browser.ENTER)
          .sees("1 of 30 tasks")
          .type(Browser.ESCAPE + "j" + Browser.ENTER)
          .sees("Task dataset/q11")
          .photograph("pair");
      assertThat(
              browser.evaluate(
                  "document.querySelectorAll('main :is(script, img), main a[href*=leak]').length"))
          .isEqualTo("0");
      assertThat(browser.evaluate("document.querySelector('.hljs-string').textContent"))
          .isEqualTo("\"sum\"");
      browser
          .sees("<script>fetch('/leak')</script>")
          .type("l")
          .sees("Trial 2 of 2")
          .type("r")
          .sees("**Answer: 1011**");
      browser.back().back().sees("Trial 1 of 2").type("u").sees("1 of 30 tasks");
      browser
          .click("#show [value=below]")
          .sees("No task matches these filters")
          .photograph("empty")
          .back()
          .sees("1 of 30 tasks");
      assertThat(browser.evaluate("document.getElementById('show').value")).isEqualTo("above");
      String light = browser.evaluate("getComputedStyle(document.body).backgroundColor");
      assertThat(browser.dark().evaluate("getComputedStyle(document.body).backgroundColor"))
          .isNotEqualTo(light);
      browser
          .click(".trail a:nth-of-type(2)")
          .sees("Every file matches its digest")
          .photograph("run");
      assertThat(browser.log()).isEmpty();
      browser.type("j" + Browser.ENTER).sees("30 of 30 tasks");
      viewed.viewer.close();
      browser.click("#show [value=below]").sees("The viewer has stopped");
    }
  }

  @Test
  void labellingByKeyboardWithUndoAndThenTheDisagreements() throws Exception {
    Lab lab = Viewed.awaitingLabels(root.resolve("lab"));
    try (Viewed viewed = new Viewed(lab);
        Browser browser = new Browser(root.resolve("profile"))) {
      String run = viewed.viewer.url().replace("/?", "/runs/s?");
      browser
          .open(run)
          .sees("Waiting for labels")
          .photograph("progress")
          .click("#label")
          .sees("0 of ")
          .photograph("label");
      String first = browser.evaluate("document.querySelector('.pair').innerText");
      browser.type("0").sees("1 of ").type("u").sees("0 of ");
      assertThat(browser.evaluate("document.querySelector('.pair').innerText")).isEqualTo(first);
      browser.type("s0.25" + Browser.ENTER).sees("1 of ");
      assertThat(lab.read("data/labels.csv")).contains(",0.25,").hasLineCount(2);
      for (LabelItem item : LabelItem.read(LiveStudy.store(lab))) {
        if (!lab.read("data/labels.csv").contains(item.item())) {
          viewed.request(
              "POST /runs/s/labels?token=" + viewed.token(),
              "item="
                  + item.item()
                  + "&label="
                  + (item.reply().contains(item.reference()) ? 1 : 0));
        }
      }
      browser.open(run).click("#label").sees("Every item has a label").open(run);
      lab.on("run").passes();
      browser
          .sees("Where the judge and the labels disagree")
          .click("a[href$=labels]")
          .sees("disagree on")
          .photograph("disagreements");
      browser.type("j" + Browser.ENTER).sees("ruling of j").photograph("judged");
      // The run replaces files as the page asks for its progress, so one such request may fail.
      assertThat(browser.log()).allMatch(message -> message.contains("500"));
      browser
          .open(run.replace("/runs/s", "/runs/none"))
          .sees("There is no run 'none' here")
          .photograph("failed");
    }
  }
}
