package dev.assay.reducer.coding;

import dev.assay.reducer.spi.Edit;
import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import dev.assay.reducer.spi.Tripwire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads the messages of a coding task, to keep track of its functions' signatures. */
public final class CodingReducer implements Reducer<Sentence> {
  @Override
  public String family() {
    return "coding";
  }

  @Override
  public boolean asks(String message) {
    return Sentences.QUESTION.isIn(message) || message.contains(CodingStore.COUNT);
  }

  @Override
  public List<Passage<Sentence>> statements(String message) {
    return Sentences.in(message);
  }

  @Override
  public List<Passage<Sentence>> claims(String reply) {
    List<Passage<Sentence>> claims = new ArrayList<>(Signature.definitions(reply));
    claims.addAll(Signature.lines(reply));
    claims.sort(Comparator.comparingInt(Passage::start));
    return claims;
  }

  @Override
  public Store<Sentence> newStore() {
    return new CodingStore();
  }

  @Override
  public boolean hasEdits() {
    return true;
  }

  @Override
  public Optional<Edit> edit(Sentence sentence) {
    Edit.Kind kind =
        sentence instanceof Sentence.Drop
            ? Edit.Kind.DELETE
            : sentence instanceof Sentence.Rename ? Edit.Kind.RENAME : Edit.Kind.OTHER;
    return Sentences.isEdit(sentence)
        ? Optional.of(new Edit(sentence.function(), kind))
        : Optional.empty();
  }

  @Override
  public Tripwire newTripwire() {
    return new CodingTripwire();
  }
}
