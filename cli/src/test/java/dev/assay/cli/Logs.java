package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Small logs in the shapes that other tools write. An apostrophe stands for a double quote. */
final class Logs {
  static final String DATE = "2030-01-01T00:00:00+00:00";

  private Logs() {}

  static String json(String text) {
    return text.replace('\'', '"');
  }

  /** Spec entries for the arms a and b, which read {@code data/ARM.log}. */
  static Lab study(Path folder, String settings) {
    return new Lab(folder)
        .registers(Lab.prereg("help"))
        .spec(
            Lab.RECORDED.replace(
                "  - file: ../data/t.csv\n",
                "  - {file: ../data/a.log, arm: a, %1$s}\n  - {file: ../data/b.log, arm: b, %1$s}\n"
                    .formatted(settings)));
  }

  static String header(int samples) {
    return json(
        "{'version':2,'status':'success','eval':{'created':'%s','task':'sums','model':'m'},'results':{'total_samples':%d}}"
            .formatted(DATE, samples));
  }

  /** Three turns, which call one tool when the answer is wrong and two when it is right. */
  static String sample(int id, boolean right) {
    String call =
        "{'role':'assistant','content':'','tool_calls':[{'function':'%s','arguments':{}}]},";
    return json(
        ("{'id':%d,'epoch':1,'input':'q%1$d','target':'t','messages':[{'role':'assistant','source':'input','content':'an"
             + " example'},"
                + call.formatted("add")
                + call.formatted(right ? "look" : "add")
                + "{'role':'assistant','content':[{'type':'text','text':'attachment://h'}]}],'scores':{'match':{'value':'%s'}},'metadata':{'topic':'k%d'},'events':[NaN],"
                + "'model_usage':{'m':{'input_tokens':%d,'input_tokens_cache_read':3,'output_tokens':2,'total_tokens':%d}},'attachments':{'h':'%s'}}")
            .formatted(
                id,
                right ? "C" : "I",
                id % 2,
                5 + id % 2,
                10 + id % 2,
                right ? "Done." : "I am stuck."));
  }

  /** Forty samples, of which the first are right. */
  static List<String> samples(int right) {
    return IntStream.range(0, 40).mapToObj(i -> sample(i, i < right)).toList();
  }

  static String inspect(int right) {
    return header(40).replaceFirst("}$", ",\"samples\":[\n")
        + String.join(",\n", samples(right))
        + "]}";
  }

  static List<Map.Entry<String, String>> members(int right) {
    List<Map.Entry<String, String>> members = new ArrayList<>();
    IntStream.range(0, 40)
        .forEach(
            i -> members.add(Map.entry("samples/" + i + "_epoch_1.json", sample(i, i < right))));
    members.add(Map.entry("header.json", header(40)));
    return members;
  }

  static void archive(Path file, boolean zstandard, Iterable<Map.Entry<String, String>> members)
      throws IOException {
    archive(file, zstandard, members, size -> size);
  }

  /** Written by hand, since no library here writes method 93 or a false size. */
  static void archive(
      Path file,
      boolean zstandard,
      Iterable<Map.Entry<String, String>> members,
      IntUnaryOperator declared)
      throws IOException {
    ByteArrayOutputStream directory = new ByteArrayOutputStream();
    int offset = 0;
    short count = 0;
    try (OutputStream out = Files.newOutputStream(file)) {
      for (Map.Entry<String, String> member : members) {
        byte[] name = member.getKey().getBytes(UTF_8);
        byte[] bytes = member.getValue().getBytes(UTF_8);
        byte[] packed = pack(bytes, zstandard);
        CRC32 crc = new CRC32();
        crc.update(bytes);
        byte[] common =
            buffer(26)
                .putInt(20)
                .putShort((short) (zstandard ? 93 : 8))
                .putInt(0)
                .putInt((int) crc.getValue())
                .putInt(packed.length)
                .putInt(declared.applyAsInt(bytes.length))
                .putInt(name.length)
                .array();
        byte[] local =
            buffer(30 + name.length + packed.length)
                .putInt(0x04034b50)
                .put(common)
                .put(name)
                .put(packed)
                .array();
        out.write(local);
        directory.write(
            buffer(46 + name.length)
                .putInt(0x02014b50)
                .putShort((short) 20)
                .put(common)
                .put(new byte[10])
                .putInt(offset)
                .put(name)
                .array());
        offset += local.length;
        count++;
      }
      directory.writeTo(out);
      out.write(
          buffer(22)
              .putInt(0x06054b50)
              .putInt(0)
              .putShort(count)
              .putShort(count)
              .putInt(directory.size())
              .putInt(offset)
              .array());
    }
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Zstandard comes as two frames. */
  private static byte[] pack(byte[] bytes, boolean zstandard) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    if (zstandard) {
      packed.write(Zstd.compress(Arrays.copyOf(bytes, bytes.length / 2)));
      packed.write(Zstd.compress(Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length)));
    } else {
      try (OutputStream out = new DeflaterOutputStream(packed, new Deflater(1, true))) {
        out.write(bytes);
      }
    }
    return packed.toByteArray();
  }

  static String result(int test, int index, String prompt, boolean right) {
    return json(
        ("{'prompt':{'label':'%s'},'provider':{'id':'m','label':''},'vars':{'i':%d,'topic':'k'},'testIdx':%d,'testCase':{'assert':[{'value':%2$d}]},'success':%b,'failureReason':%d,%s"
             + "'gradingResult':{},'namedScores':{'tone':0.25},'response':{'tokenUsage':{'prompt':8,'completion':2,'total':%d}}}")
            .formatted(
                prompt,
                test,
                index,
                right,
                right ? 0 : 1,
                right ? "" : "'error':'Expected more',",
                10 + test % 2));
  }

  static String promptfoo(Stream<String> results) {
    return json("{'evalId':'e','results':{'version':3,'timestamp':'" + DATE + "','results':[\n")
        + results.collect(Collectors.joining(",\n"))
        + "]}}";
  }

  static String lmEval(int right) {
    return IntStream.range(0, 80)
        .mapToObj(
            i ->
                json(
                    "{'doc_id':%d,'doc':{'q':%1$d},'resps':[['x']],'filter':'%s','metrics':['acc','f1'],'doc_hash':'h%1$d','acc':%s,'f1':[0,1]}\n"
                        .formatted(i % 40, i < 40 ? "strict" : "loose", i < right ? "1.0" : "0.0")))
        .collect(Collectors.joining());
  }
}
