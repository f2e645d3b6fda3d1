package dev.assay.call;

import static java.util.Objects.requireNonNullElse;

import dev.assay.provider.spi.Terms;
import dev.assay.provider.spi.Usage;
import dev.assay.study.CostCap;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An amount of tokens, and of money in millionths of a dollar. */
public record Spend(long tokens, long microdollars) {
  public static final Spend NONE = new Spend(0, 0);
  private static final double MILLION = 1e6;

  /** Money is rounded up, and is nothing when there is no price. */
  public static Spend of(Usage usage, Terms.@Nullable Price price) {
    double money =
        price == null
            ? 0
            : usage.promptTokens() * price.input() + usage.completionTokens() * price.output();
    return new Spend(usage.promptTokens() + usage.completionTokens(), (long) Math.ceil(money));
  }

  static Spend of(CostCap cap) {
    return new Spend(
        requireNonNullElse(cap.tokens(), Long.MAX_VALUE),
        cap.dollars() == null
            ? Long.MAX_VALUE
            : BigDecimal.valueOf(cap.dollars()).movePointRight(6).longValue());
  }

  public Spend plus(Spend other) {
    return new Spend(tokens + other.tokens, microdollars + other.microdollars);
  }

  Spend minus(Spend other) {
    return new Spend(tokens - other.tokens, microdollars - other.microdollars);
  }

  boolean fits(Spend limit) {
    return tokens <= limit.tokens && microdollars <= limit.microdollars;
  }

  public double dollars() {
    return microdollars / MILLION;
  }

  public String words() {
    return String.format(Locale.ROOT, "%,d tokens", tokens)
        + (microdollars == 0 ? "" : ", " + money(dollars()));
  }

  private static String money(double dollars) {
    return String.format(Locale.ROOT, dollars < 1 ? "$%.4f" : "$%,.2f", dollars);
  }
}
