package java.util;

public final class Scanner implements Iterator<String>, Closeable {
  private static final String DIGITS = "(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)";
  private final Reader source;
  private String text;
  private Pattern delimiter = Pattern.compile("\\p{javaWhitespace}+");
  private Matcher matcher;
  private int at;
  private boolean closed;
  public Scanner(String text) { this(new StringReader(text)); }
  public Scanner(Reader source) { this.source = source; }
  public Scanner(InputStream in) { this(new InputStreamReader(in)); }
  public Scanner(InputStream in, String charset) {
    this(new InputStreamReader(in, Charset.forName(charset)));
  }
  public Scanner(File file) throws FileNotFoundException { this(new FileInputStream(file)); }
  public Scanner(File file, String charset) throws FileNotFoundException {
    this(new FileInputStream(file), charset);
  }
  public Scanner useDelimiter(String regex) { return useDelimiter(Pattern.compile(regex)); }
  public Scanner useDelimiter(Pattern pattern) {
    delimiter = pattern;
    matcher = null;
    return this;
  }
  public Scanner useLocale(Locale locale) { return this; }
  private void load() {
    if (closed) throw new IllegalStateException("Scanner closed");
    if (text == null) {
      StringBuilder all = new StringBuilder();
      char[] buffer = new char[8192];
      try {
        for (int count; (count = source.read(buffer)) >= 0;) all.append(buffer, 0, count);
      } catch (IOException e) {
        throw Vm.refuse("Scanner after " + e);
      }
      text = all.toString();
    }
    if (matcher == null) matcher = delimiter.matcher(text);
  }
  private int tokenStart() {
    load();
    return matcher.find(at) && matcher.start() == at ? matcher.end() : at;
  }
  private String peek() {
    int start = tokenStart();
    if (start == text.length()) return null;
    boolean found = matcher.find(start) && (matcher.end() > start || matcher.find());
    return text.substring(start, found ? matcher.start() : text.length());
  }
  public boolean hasNext() { return peek() != null; }
  public String next() {
    String token = peek();
    at = tokenStart();
    if (token == null) throw new NoSuchElementException();
    at += token.length();
    return token;
  }
  public boolean hasNextLine() {
    load();
    return at < text.length();
  }
  public String nextLine() {
    if (!hasNextLine()) throw new NoSuchElementException("No line found");
    int start = at;
    while (at < text.length() && "\n\r\u2028\u2029\u0085".indexOf(text.charAt(at)) < 0) at++;
    String line = text.substring(start, at);
    at = Math.min(text.length(), at + (text.startsWith("\r\n", at) ? 2 : 1));
    return line;
  }
  private Object parse(String shape, Function<String, Object> parser, boolean takes) {
    String token = peek();
    if (takes) at = tokenStart();
    if (token == null) throw new NoSuchElementException();
    if (token.matches("(?s).*[\\p{Nd}\u221e&&[^0-9]].*|[-+]?0[xX].*"))
      throw Vm.refuse("Scanner number " + token);
    if (!token.matches(shape)) throw new InputMismatchException();
    try {
      Object value = parser.apply(token.replace(",", ""));
      if (takes) at += token.length();
      return value;
    } catch (NumberFormatException e) {
      throw new InputMismatchException(e.getMessage());
    }
  }
  private Object integer(Function<String, Object> parser, boolean takes) {
    return parse("[-+]?" + DIGITS, parser, takes);
  }
  private Object decimal(Function<String, Object> parser, boolean takes) {
    return parse(
        "[-+]?(?:(?:" + DIGITS + "(?:\\.[0-9]*)?|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?|NaN|Infinity)",
        parser, takes);
  }
  private Object truth(boolean takes) {
    return parse("(?i)true|false", token -> Boolean.valueOf(token), takes);
  }
  private static boolean works(Runnable attempt) {
    try {
      attempt.run();
      return true;
    } catch (NoSuchElementException e) {
      return false;
    }
  }
  public int nextInt() { return (Integer) integer(token -> Integer.valueOf(token), true); }
  public boolean hasNextInt() {
    return works(() -> integer(token -> Integer.valueOf(token), false));
  }
  public long nextLong() { return (Long) integer(token -> Long.valueOf(token), true); }
  public boolean hasNextLong() { return works(() -> integer(token -> Long.valueOf(token), false)); }
  public double nextDouble() { return (Double) decimal(token -> Double.valueOf(token), true); }
  public boolean hasNextDouble() { return works(() -> decimal(token -> token, false)); }
  public float nextFloat() { return (Float) decimal(token -> Float.valueOf(token), true); }
  public boolean hasNextFloat() { return hasNextDouble(); }
  public boolean nextBoolean() { return (Boolean) truth(true); }
  public boolean hasNextBoolean() { return works(() -> truth(false)); }
  public void close() {
    closed = true;
    try {
      source.close();
    } catch (IOException e) {
      throw Vm.refuse("Scanner after " + e);
    }
  }
}

package java.util.regex;

public interface MatchResult {
  int start();
  int start(int group);
  int end();
  int end(int group);
  String group();
  String group(int group);
  int groupCount();
}

public final class Matcher implements MatchResult {
  private static final int ANYWHERE = 0, AT_START = 1, WHOLE = 2;
  private final Pattern pattern;
  private CharSequence source;
  private String text;
  private int[] bounds;
  private int resume;
  private int appended;
  Matcher(Pattern pattern, CharSequence source) {
    this.pattern = pattern;
    reset(source);
  }
  public Pattern pattern() { return pattern; }
  public Matcher reset() { return reset(source); }
  public Matcher reset(CharSequence source) {
    this.source = source;
    text = source.toString();
    bounds = null;
    resume = 0;
    appended = 0;
    return this;
  }
  private boolean search(int from, int mode) {
    bounds = Pattern.search(pattern.regex, pattern.flags, text, from, mode);
    if (bounds != null) resume = bounds[1];
    return bounds != null;
  }
  public boolean matches() { return search(0, WHOLE); }
  public boolean lookingAt() { return search(0, AT_START); }
  public boolean find() {
    int from = bounds != null && bounds[0] == resume ? resume + 1 : resume;
    if (from <= text.length()) return search(from, ANYWHERE);
    Arrays.fill(bounds, 2, bounds.length, -1);
    return false;
  }
  public boolean find(int from) {
    if (from < 0 || from > text.length())
      throw new IndexOutOfBoundsException("Illegal start index");
    appended = 0;
    resume = 0;
    return search(from, ANYWHERE);
  }
  private int bound(int group, int side, String complaint) {
    if (bounds == null) throw new IllegalStateException(complaint);
    if (group < 0 || group > pattern.groups)
      throw new IndexOutOfBoundsException("No group " + group);
    if (2 * group >= bounds.length) throw Vm.refuse("Matcher.group(" + group + ") of " + pattern);
    return bounds[2 * group + side];
  }
  private int named(String name) {
    bound(0, 0, "No match found");
    int group = Pattern.groupNamed(pattern.regex, pattern.flags, name);
    if (group < 0) throw new IllegalArgumentException("No group with name <" + name + ">");
    return group;
  }
  public int groupCount() { return pattern.groups; }
  public int start() { return start(0); }
  public int start(int group) { return bound(group, 0, "No match available"); }
  public int start(String name) { return start(named(name)); }
  public int end() { return end(0); }
  public int end(int group) { return bound(group, 1, "No match available"); }
  public int end(String name) { return end(named(name)); }
  public String group() { return group(0); }
  public String group(String name) { return group(named(name)); }
  public String group(int group) {
    int start = bound(group, 0, "No match found");
    return start < 0 ? null : text.substring(start, bounds[2 * group + 1]);
  }
  public MatchResult toMatchResult() {
    Matcher copy = new Matcher(pattern, "");
    copy.text = text;
    copy.bounds = bounds == null ? null : bounds.clone();
    return copy;
  }
  public Stream<MatchResult> results() {
    List<MatchResult> all = new ArrayList<>();
    while (find()) all.add(toMatchResult());
    return all.stream();
  }
  public static String quoteReplacement(String text) {
    return text.replace("\\", "\\\\").replace("$", "\\$");
  }
  private String upToMatch(String replacement) {
    String part = text.substring(appended, start())
        + Pattern.expand(pattern.regex, pattern.flags, text, bounds, replacement);
    appended = end();
    return part;
  }
  public Matcher appendReplacement(StringBuffer to, String replacement) {
    to.append(upToMatch(replacement));
    return this;
  }
  public Matcher appendReplacement(StringBuilder to, String replacement) {
    to.append(upToMatch(replacement));
    return this;
  }
  public StringBuffer appendTail(StringBuffer to) { return to.append(text.substring(appended)); }
  public StringBuilder appendTail(StringBuilder to) { return to.append(text.substring(appended)); }
  public String replaceAll(String replacement) { return replaceAll(match -> replacement); }
  public String replaceAll(Function<MatchResult, String> replacer) {
    reset();
    StringBuilder to = new StringBuilder();
    while (find()) appendReplacement(to, replacer.apply(this));
    return appendTail(to).toString();
  }
  public String replaceFirst(String replacement) {
    reset();
    return find() ? upToMatch(replacement) + text.substring(appended) : text;
  }
}

public final class Pattern implements Serializable {
  public static final int UNIX_LINES = 1, CASE_INSENSITIVE = 2, COMMENTS = 4, MULTILINE = 8,
                          LITERAL = 16, DOTALL = 32, UNICODE_CASE = 64, CANON_EQ = 128,
                          UNICODE_CHARACTER_CLASS = 256;
  final String regex;
  final int flags;
  final int groups;
  private Pattern(String regex, int flags) {
    this.regex = regex;
    this.flags = flags;
    groups = countGroups(regex, flags);
  }
  private static native int countGroups(String regex, int flags);
  static native int groupNamed(String regex, int flags, String name);
  static native String replace(
      String regex, int flags, String text, String replacement, boolean all);
  private static native String[] split(String regex, int flags, String text, int limit);
  /** The text in the form that `search` takes. */
  /** The start and end of each group, or null. The modes are Matcher's. */
  static native int[] search(String regex, int flags, String text, int from, int mode);
  static native String expand(
      String regex, int flags, String text, int[] bounds, String replacement);
  public static Pattern compile(String regex) { return new Pattern(regex, 0); }
  public static Pattern compile(String regex, int flags) { return new Pattern(regex, flags); }
  public static boolean matches(String regex, CharSequence text) {
    return text.toString().matches(regex);
  }
  public static String quote(String text) {
    return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E";
  }
  public Matcher matcher(CharSequence text) { return new Matcher(this, text); }
  public String pattern() { return regex; }
  public String toString() { return regex; }
  public int flags() {
    if (regex.contains("(?")) throw Vm.refuse("Pattern.flags() of " + regex);
    return flags;
  }
  public String[] split(CharSequence text) { return split(text, 0); }
  public String[] split(CharSequence text, int limit) {
    return split(regex, flags, text.toString(), limit);
  }
  public Stream<String> splitAsStream(CharSequence text) { return Arrays.stream(split(text)); }
  public Predicate<String> asPredicate() { return text -> matcher(text).find(); }
  public Predicate<String> asMatchPredicate() { return text -> matcher(text).matches(); }
}
