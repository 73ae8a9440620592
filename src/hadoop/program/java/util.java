package org.apache.hadoop.util;

import org.apache.hadoop.fs.Path;

public interface Progressable {
  void progress();
}

public interface Tool extends Configurable {
  int run(String[] args) throws Exception;
}

public class ToolRunner {
  public static int run(Tool tool, String[] args) throws Exception { return run(tool.getConf(), tool, args); }
  public static int run(Configuration conf, Tool tool, String[] args) throws Exception {
    if (conf == null) conf = new Configuration();
    GenericOptionsParser parser = new GenericOptionsParser(conf, args);
    tool.setConf(conf);
    return tool.run(parser.getRemainingArgs());
  }
  public static void printGenericCommandUsage(PrintStream out) { GenericOptionsParser.printGenericCommandUsage(out); }
}

public class GenericOptionsParser {
  private final Configuration conf;
  private final String[] remaining;

  public GenericOptionsParser(String[] args) throws IOException { this(new Configuration(), args); }
  public GenericOptionsParser(Configuration conf, String[] args) throws IOException {
    this.conf = conf;
    int next = 0;
    if (args == null) args = new String[0];
    while (next < args.length && args[next].startsWith("-")) {
      String option = args[next];
      if (option.equals("--")) {
        next++;
        break;
      }
      boolean isJoined = option.startsWith("-D") && option.length() > 2;
      if (!isJoined && !Arrays.asList("-D", "-fs", "-jt", "-files", "-conf", "-libjars", "-archives").contains(option)) break;
      if (!isJoined && ++next == args.length) throw Vm.refuse(option);
      String value = isJoined ? option.substring(2) : args[next];
      next++;
      int equals = value.indexOf('=');
      if (option.startsWith("-D")) {
        if (equals >= 0) conf.set(value.substring(0, equals), value.substring(equals + 1));
      } else if (option.equals("-fs")) {
        conf.set("fs.defaultFS", value);
      } else if (option.equals("-files")) {
        for (String file : value.split(",")) Job.addCacheFile(URI.create(file), conf);
      } else if (!option.equals("-jt")) {
        throw Vm.refuse(option);
      }
    }
    remaining = Arrays.copyOfRange(args, next, args.length);
  }
  public Configuration getConfiguration() { return conf; }
  public String[] getRemainingArgs() { return remaining.clone(); }
  // Standard error is no part of a result. On standard output, the text would have to be Hadoop's own.
  public static void printGenericCommandUsage(PrintStream out) {
    if (out != System.err) throw Vm.refuse("printGenericCommandUsage(System.out)");
    out.println("Generic options: -D <property=value>, -fs <uri>, -files <file,…>");
  }
}

public class ReflectionUtils {
  public static <T> T newInstance(Class<T> theClass, Configuration conf) {
    T made;
    try {
      made = (T) Engine.newInstance(theClass);
    } catch (Exception failure) {
      throw new RuntimeException(failure);
    }
    setConf(made, conf);
    return made;
  }
  public static void setConf(Object target, Configuration conf) {
    if (conf != null && target instanceof Configurable) ((Configurable) target).setConf(conf);
  }
  public static <T> T copy(Configuration conf, T source, T target) throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    ((Writable) source).write(out);
    DataInputBuffer in = new DataInputBuffer();
    in.reset(out.getData(), out.getLength());
    ((Writable) target).readFields(in);
    return target;
  }
  private static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException missing) {
      throw new RuntimeException(missing);
    }
  }
}

public class LineReader implements Closeable {
  private final InputStream in;
  private final byte[] buffer;
  private final Object lines;

  public LineReader(InputStream in) { this(in, 65536); }
  public LineReader(InputStream in, int bufferSize) { this(in, bufferSize, null); }
  public LineReader(InputStream in, Configuration conf) throws IOException { this(in, conf, null); }
  public LineReader(InputStream in, byte[] delimiter) { this(in, 65536, delimiter); }
  public LineReader(InputStream in, Configuration conf, byte[] delimiter) throws IOException { this(in, conf.getInt("io.file.buffer.size", 65536), delimiter); }
  public LineReader(InputStream in, int bufferSize, byte[] delimiter) {
    this.in = in;
    buffer = new byte[bufferSize];
    lines = Engine.newLineReader(bufferSize, delimiter);
  }
  public int readLine(Text line) throws IOException { return readLine(line, Integer.MAX_VALUE, Integer.MAX_VALUE); }
  public int readLine(Text line, int maxLineLength) throws IOException { return readLine(line, maxLineLength, Integer.MAX_VALUE); }
  public int readLine(Text line, int maxLineLength, int maxBytesToConsume) throws IOException {
    return Engine.readLine(this, lines, line, maxLineLength, maxBytesToConsume);
  }
  protected int fillBuffer(InputStream in, byte[] buffer, boolean inDelimiter) throws IOException { return in.read(buffer); }
  private byte[] refill(boolean inDelimiter) throws IOException { return Arrays.copyOf(buffer, Math.max(0, fillBuffer(in, buffer, inDelimiter))); }
  public void close() throws IOException { in.close(); }
}

public class StringUtils {
  public static final char COMMA = ',', ESCAPE_CHAR = '\\';
  public static final String COMMA_STR = ",";

  public static String format(String format, Object... values) { return String.format(format, values); }
  public static String toLowerCase(String text) { return text.toLowerCase(); }
  public static String toUpperCase(String text) { return text.toUpperCase(); }
  public static boolean equalsIgnoreCase(String a, String b) { return a.equalsIgnoreCase(b); }
  public static String arrayToString(String[] strings) { return join(",", strings); }
  public static String join(char separator, String[] strings) { return join("" + separator, strings); }
  public static String join(char separator, Iterable<?> items) { return join("" + separator, items); }
  public static String join(CharSequence separator, String[] strings) { return String.join(separator, strings); }
  public static String join(CharSequence separator, Iterable<?> items) {
    ArrayList<String> strings = new ArrayList<>();
    for (Object item : items) strings.add(item.toString());
    return String.join(separator, strings);
  }
  public static String[] split(String text) { return split(text, ESCAPE_CHAR, COMMA); }
  public static String[] split(String text, char separator) { return text.isEmpty() ? new String[] {""} : cut(text, -1, separator); }
  public static String[] split(String text, char escape, char separator) { return text == null ? null : cut(text, escape, separator); }
  private static String[] cut(String text, int escape, char separator) {
    ArrayList<String> parts = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) == separator) {
        parts.add(text.substring(start, at));
        start = at + 1;
      } else if (text.charAt(at) == escape) {
        at++;
      }
    }
    parts.add(text.substring(start));
    while (!parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) parts.remove(parts.size() - 1);
    return parts.toArray(new String[0]);
  }
  public static Collection<String> getStringCollection(String text) { return getStringCollection(text, ","); }
  public static Collection<String> getStringCollection(String text, String delimiters) {
    ArrayList<String> parts = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(text == null ? "" : text, delimiters); tokens.hasMoreTokens(); ) parts.add(tokens.nextToken());
    return parts;
  }
  public static String[] getStrings(String text) { return getStrings(text, ","); }
  public static String[] getStrings(String text, String delimiters) {
    Collection<String> parts = getStringCollection(text, delimiters);
    return parts.isEmpty() ? null : parts.toArray(new String[0]);
  }
  public static String[] getTrimmedStrings(String text) { return text == null || text.trim().isEmpty() ? new String[0] : text.trim().split("\\s*[,\n]\\s*"); }
  public static String byteToHexString(byte b) { return Integer.toHexString(b & 0xff | 0x100).substring(1); }
  public static String byteToHexString(byte[] bytes) { return byteToHexString(bytes, 0, bytes.length); }
  public static String byteToHexString(byte[] bytes, int start, int end) {
    StringBuilder text = new StringBuilder();
    for (int i = start; i < end; i++) text.append(byteToHexString(bytes[i]));
    return text.toString();
  }

}

package org.w3c.dom;

// An IDE offers this namesake of Hadoop's Text, and a program that imports it by mistake may compile.
public interface Text {}
