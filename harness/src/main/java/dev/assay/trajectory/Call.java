package dev.assay.trajectory;

import dev.assay.provider.spi.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request to a model, and its reply.
 *
 * @param turn from 1
 * @param context the request's messages, as pairs of positions: from, and up to but not including
 * @param reply the position of the reply among the trajectory's messages
 */
public record Call(int turn, List<Integer> context, int reply, @Nullable Usage usage) {}
