/** Chat completions over HTTP, from OpenAI and the servers that follow its API. */
@NullMarked
package dev.assay.provider.openai;

import org.jspecify.annotations.NullMarked;
