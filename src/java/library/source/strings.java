package java.lang;

public interface Appendable {
  Appendable append(CharSequence text) throws IOException;
  Appendable append(CharSequence text, int start, int end) throws IOException;
  Appendable append(char c) throws IOException;
}

public interface CharSequence {
  int length();
  char charAt(int index);
  CharSequence subSequence(int start, int end);
  String toString();
  default boolean isEmpty() { return length() == 0; }
  default IntStream chars() { return IntStream.range(0, length()).map(i -> charAt(i)); }
  default IntStream codePoints() {
    String text = toString();
    return IntStream.range(0, length())
        .filter(i -> i == 0 || text.codePointAt(i - 1) <= 0xffff)
        .map(i -> text.codePointAt(i));
  }
}

public final class String implements Serializable, Comparable<String>, CharSequence {
  public static final Comparator<String> CASE_INSENSITIVE_ORDER = new IgnoringCase();
  private static final class IgnoringCase implements Comparator<String> {
    public int compare(String a, String b) { return a.compareToIgnoreCase(b); }
  }
  public static String $new() { return new String(new char[0]); }
  public static String $new(String text) { return new String(text.toCharArray()); }
  public static String $new(StringBuilder text) { return text.toString(); }
  public static String $new(StringBuffer text) { return text.toString(); }
  public static native String $new(char[] chars);
  public static native String $new(char[] chars, int offset, int count);
  public static String $new(int[] codePoints, int offset, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) text.appendCodePoint(codePoints[offset + i]);
    return text.toString();
  }
  public static String $new(byte[] bytes) {
    return Charset.decode(Charset.UTF_8, bytes, 0, bytes.length);
  }
  public static String $new(byte[] bytes, int offset, int length) {
    return Charset.decode(Charset.UTF_8, bytes, offset, length);
  }
  public static String $new(byte[] bytes, Charset charset) {
    return Charset.decode(charset.id, bytes, 0, bytes.length);
  }
  public static String $new(byte[] bytes, int offset, int length, Charset charset) {
    return Charset.decode(charset.id, bytes, offset, length);
  }
  public static String $new(byte[] bytes, String charset) throws UnsupportedEncodingException {
    return new String(bytes, Charset.named(charset));
  }
  public static String $new(byte[] bytes, int offset, int length, String charset)
      throws UnsupportedEncodingException {
    return new String(bytes, offset, length, Charset.named(charset));
  }
  public native int length();
  public native boolean isEmpty();
  public native char charAt(int index);
  public native int codePointAt(int index);
  public int codePointCount(int begin, int end) {
    if (begin < 0 || begin > end || end > length()) throw new IndexOutOfBoundsException();
    return (int) substring(begin, end).codePoints().count();
  }
  public native boolean equals(Object other);
  public native int hashCode();
  public native int compareTo(String other);
  public native int compareToIgnoreCase(String other);
  public boolean equalsIgnoreCase(String other) {
    return other != null && length() == other.length() && compareToIgnoreCase(other) == 0;
  }
  public boolean contentEquals(CharSequence other) { return equals(other.toString()); }
  public boolean regionMatches(int offset, String other, int otherOffset, int length) {
    return regionMatches(false, offset, other, otherOffset, length);
  }
  public boolean regionMatches(
      boolean ignoresCase, int offset, String other, int otherOffset, int length) {
    if (offset < 0 || otherOffset < 0 || offset > (long) length() - length
        || otherOffset > (long) other.length() - length)
      return false;
    if (length <= 0) return true;
    String a = substring(offset, offset + length),
           b = other.substring(otherOffset, otherOffset + length);
    return ignoresCase ? a.equalsIgnoreCase(b) : a.equals(b);
  }
  public native boolean startsWith(String prefix);
  public native boolean startsWith(String prefix, int offset);
  public native boolean endsWith(String suffix);
  public native int indexOf(int c);
  public native int indexOf(int c, int from);
  public native int indexOf(String part);
  public native int indexOf(String part, int from);
  public native int lastIndexOf(int c);
  public native int lastIndexOf(int c, int from);
  public native int lastIndexOf(String part);
  public native int lastIndexOf(String part, int from);
  public boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
  public native String substring(int begin);
  public native String substring(int begin, int end);
  public CharSequence subSequence(int begin, int end) { return substring(begin, end); }
  public String concat(String other) { return other.isEmpty() ? this : this + other; }
  public native String repeat(int count);
  public String replace(char old, char c) {
    return old == c ? this : replaceText(valueOf(old), valueOf(c));
  }
  public String replace(CharSequence old, CharSequence text) {
    return replaceText(old.toString(), text.toString());
  }
  private native String replaceText(String old, String text);
  public native boolean matches(String regex);
  public String replaceAll(String regex, String replacement) {
    return Pattern.replace(regex, 0, this, replacement, true);
  }
  public String replaceFirst(String regex, String replacement) {
    return Pattern.replace(regex, 0, this, replacement, false);
  }
  public native String[] split(String regex);
  public native String[] split(String regex, int limit);
  public native String toLowerCase();
  public native String toLowerCase(Locale locale);
  public native String toUpperCase();
  public native String toUpperCase(Locale locale);
  public native String trim();
  public native String stripLeading();
  public native String stripTrailing();
  public String strip() { return stripLeading().stripTrailing(); }
  public boolean isBlank() { return stripLeading().isEmpty(); }
  public Stream<String> lines() { return new BufferedReader(new StringReader(this)).lines(); }
  public String toString() { return this; }
  public native String intern();
  public native char[] toCharArray();
  public void getChars(int begin, int end, char[] to, int offset) {
    System.arraycopy(substring(begin, end).toCharArray(), 0, to, offset, end - begin);
  }
  public byte[] getBytes() { return Charset.encode(Charset.UTF_8, this); }
  public byte[] getBytes(Charset charset) { return Charset.encode(charset.id, this); }
  public byte[] getBytes(String charset) throws UnsupportedEncodingException {
    return getBytes(Charset.named(charset));
  }
  public static String join(CharSequence delimiter, CharSequence... parts) {
    return join(delimiter, Arrays.asList(parts));
  }
  public static String join(CharSequence delimiter, Iterable<? extends CharSequence> parts) {
    StringJoiner text = new StringJoiner(delimiter);
    for (CharSequence part : parts) text.add(part);
    return text.toString();
  }
  public static native String format(String format, Object... arguments);
  public static String format(Locale locale, String format, Object... arguments) {
    return format(format, arguments);
  }
  public String formatted(Object... arguments) { return format(this, arguments); }
  public static String valueOf(Object item) { return item == null ? "null" : item.toString(); }
  public static String valueOf(boolean value) { return value ? "true" : "false"; }
  public static native String valueOf(char c);
  public static native String valueOf(int number);
  public static native String valueOf(long number);
  public static native String valueOf(float number);
  public static native String valueOf(double number);
  public static String valueOf(char[] chars) { return new String(chars); }
  public static String valueOf(char[] chars, int offset, int count) {
    return new String(chars, offset, count);
  }
  public static String copyValueOf(char[] chars) { return new String(chars); }
}

package java.nio.charset;

public final class Charset implements Comparable<Charset> {
  // The natives know a charset by these numbers.
  static final int UTF_8 = 0, ISO_8859_1 = 1, US_ASCII = 2, GBK = 3, GB2312 = 4, GB18030 = 5,
                   UTF_16BE = 6, UTF_16LE = 7, UTF_16 = 8;
  private static final Charset[] ALL = new Charset[9];
  final int id;
  private Charset(int id) { this.id = id; }
  static Charset of(int id) {
    if (ALL[id] == null) ALL[id] = new Charset(id);
    return ALL[id];
  }
  static native String decode(int id, byte[] bytes, int offset, int length);
  static native byte[] encode(int id, String text);
  /** How many of the bytes make whole characters. */
  static native int wholeLength(int id, byte[] bytes, int length);
  /**
   * Gives -1 for a name that the JDK does not know either, and refuses the JDK's other charsets.
   */
  private static native int find(String name);
  static Charset named(String name) throws UnsupportedEncodingException {
    int id = find(name);
    if (id < 0) throw new UnsupportedEncodingException(name);
    return of(id);
  }
  public static Charset defaultCharset() { return of(UTF_8); }
  public static boolean isSupported(String name) {
    if (name == null) throw new IllegalArgumentException("Null charset name");
    if (find(name) >= 0) return true;
    if (!name.matches("[A-Za-z0-9][-+:.\\w]*")) throw new IllegalCharsetNameException(name);
    return false;
  }
  public static Charset forName(String name) {
    if (!isSupported(name)) throw new UnsupportedCharsetException(name);
    return of(find(name));
  }
  public native String name();
  public String displayName() { return name(); }
  public String toString() { return name(); }
  public int hashCode() { return name().hashCode(); }
  public int compareTo(Charset other) { return name().compareToIgnoreCase(other.name()); }
}

public final class StandardCharsets {
  public static final Charset UTF_8 = Charset.of(Charset.UTF_8);
  public static final Charset ISO_8859_1 = Charset.of(Charset.ISO_8859_1);
  public static final Charset US_ASCII = Charset.of(Charset.US_ASCII);
  public static final Charset UTF_16BE = Charset.of(Charset.UTF_16BE);
  public static final Charset UTF_16LE = Charset.of(Charset.UTF_16LE);
  public static final Charset UTF_16 = Charset.of(Charset.UTF_16);
  private StandardCharsets() {}
}

package java.util;

final class Formats {
  /** Like String.format, but the text before a specifier that fails is still printed. */
  public static native void print(Appendable out, String format, Object[] arguments);
}

/** Only locales that write numbers as the United States do. */
public final class Locale implements Serializable {
  public static final Locale ROOT = new Locale("", ""), ENGLISH = new Locale("en", ""),
                             US = new Locale("en", "US"), UK = new Locale("en", "GB"),
                             CHINESE = new Locale("zh", ""), CHINA = new Locale("zh", "CN"),
                             SIMPLIFIED_CHINESE = CHINA, PRC = CHINA;
  private final String language, country;
  public Locale(String language) { this(language, ""); }
  public Locale(String language, String country) {
    this.language = language.toLowerCase();
    this.country = country.toUpperCase();
    if (!"  en en_US en_GB zh zh_CN ".contains(" " + this + " ")) throw Vm.refuse("Locale " + this);
  }
  public static Locale getDefault() { return US; }
  public String getLanguage() { return language; }
  public String getCountry() { return country; }
  public String toString() { return country.isEmpty() ? language : language + "_" + country; }
  public boolean equals(Object other) {
    return other instanceof Locale && toString().equals(other.toString());
  }
  public int hashCode() { return language.hashCode() * 29791 + country.hashCode() * 31; }
}
