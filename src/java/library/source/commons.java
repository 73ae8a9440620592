package org.apache.commons.beanutils;

public class BeanUtils {
  public static void copyProperties(Object to, Object from)
      throws IllegalAccessException, InvocationTargetException {
    if (to == null) throw new IllegalArgumentException("No destination bean specified");
    if (from == null) throw new IllegalArgumentException("No origin bean specified");
    try {
      copy(to, from);
    } catch (RuntimeException e) {
      throw new InvocationTargetException(e);
    }
  }
  private static native void copy(Object to, Object from);
}

package org.apache.commons.lang;

/** Unlike version 3, version 2 calls the empty string numeric and alphabetic. */
public class StringUtils extends org.apache.commons.lang3.CommonStringUtils {
  public static String join(Object[] items) { return join(items, ""); }
  public static boolean isNumeric(String text) { return all(text, c -> Character.isDigit(c)); }
  public static boolean isAlpha(String text) { return all(text, c -> Character.isLetter(c)); }
  public static boolean isAlphanumeric(String text) {
    return all(text, c -> Character.isLetterOrDigit(c));
  }
}

package org.apache.commons.lang3;

/** What versions 2 and 3 of commons-lang do alike. */
class CommonStringUtils {
  public static final String EMPTY = "";
  protected static boolean all(CharSequence text, IntPredicate test) {
    if (text == null) return false;
    for (int i = 0; i < text.length(); i++) {
      if (!test.test(text.charAt(i))) return false;
    }
    return true;
  }
  public static boolean isEmpty(CharSequence text) { return text == null || text.length() == 0; }
  public static boolean isNotEmpty(CharSequence text) { return !isEmpty(text); }
  public static boolean isBlank(CharSequence text) {
    return text == null || text.toString().isBlank();
  }
  public static boolean isNotBlank(CharSequence text) { return !isBlank(text); }
  public static int length(CharSequence text) { return text == null ? 0 : text.length(); }
  public static String trim(String text) { return text == null ? null : text.trim(); }
  public static String trimToEmpty(String text) { return defaultString(trim(text)); }
  public static String trimToNull(String text) { return defaultIfEmpty(trim(text), null); }
  public static String strip(String text) { return text == null ? null : text.strip(); }
  public static String strip(String text, String chars) {
    return stripEnd(stripStart(text, chars), chars);
  }
  private static boolean isAmong(char c, String chars) {
    return chars == null ? Character.isWhitespace(c) : chars.indexOf(c) >= 0;
  }
  public static String stripStart(String text, String chars) {
    int at = 0;
    while (at < length(text) && isAmong(text.charAt(at), chars)) at++;
    return substring(text, at);
  }
  public static String stripEnd(String text, String chars) {
    int at = length(text);
    while (at > 0 && isAmong(text.charAt(at - 1), chars)) at--;
    return left(text, at);
  }
  public static String defaultString(String text) { return defaultString(text, ""); }
  public static String defaultString(String text, String fallback) {
    return text == null ? fallback : text;
  }
  public static String defaultIfEmpty(String text, String fallback) {
    return isEmpty(text) ? fallback : text;
  }
  public static String defaultIfBlank(String text, String fallback) {
    return isBlank(text) ? fallback : text;
  }
  public static boolean equals(CharSequence a, CharSequence b) {
    return a == null || b == null ? a == b : a.toString().contentEquals(b);
  }
  public static boolean equalsIgnoreCase(CharSequence a, CharSequence b) {
    return a == null || b == null ? a == b : a.toString().equalsIgnoreCase(b.toString());
  }
  public static int indexOf(CharSequence text, CharSequence part) {
    return text == null || part == null ? -1 : text.toString().indexOf(part.toString());
  }
  public static boolean contains(CharSequence text, CharSequence part) {
    return indexOf(text, part) >= 0;
  }
  public static boolean contains(CharSequence text, int c) {
    return text != null && text.toString().indexOf(c) >= 0;
  }
  public static boolean startsWith(CharSequence text, CharSequence part) {
    return text == null || part == null ? text == part
                                        : text.toString().startsWith(part.toString());
  }
  public static boolean endsWith(CharSequence text, CharSequence part) {
    return text == null || part == null ? text == part : text.toString().endsWith(part.toString());
  }
  public static int countMatches(CharSequence text, CharSequence part) {
    return isEmpty(text) || isEmpty(part)
        ? 0
        : (text.length() - text.toString().replace(part, "").length()) / part.length();
  }
  private static int place(String text, int index) {
    return index < 0 ? Math.max(0, text.length() + index) : Math.min(index, text.length());
  }
  public static String substring(String text, int start) {
    return substring(text, start, length(text));
  }
  public static String substring(String text, int start, int end) {
    return text == null
        ? null
        : text.substring(place(text, start), Math.max(place(text, start), place(text, end)));
  }
  public static String left(String text, int count) {
    return substring(text, 0, Math.max(count, 0));
  }
  public static String right(String text, int count) {
    return substring(text, count <= 0 ? length(text) : -count);
  }
  public static String substringBefore(String text, String mark) {
    int at = indexOf(text, mark);
    return at < 0 ? text : text.substring(0, at);
  }
  public static String substringAfter(String text, String mark) {
    int at = indexOf(text, mark);
    return isEmpty(text) ? text : at < 0 ? "" : text.substring(at + mark.length());
  }
  public static String substringBeforeLast(String text, String mark) {
    return isEmpty(mark) || !contains(text, mark) ? text
                                                  : text.substring(0, text.lastIndexOf(mark));
  }
  public static String substringAfterLast(String text, String mark) {
    return isEmpty(text) ? text
        : isEmpty(mark) || !text.contains(mark)
        ? ""
        : text.substring(text.lastIndexOf(mark) + mark.length());
  }
  public static String substringBetween(String text, String open, String close) {
    if (!contains(text, open)) return null;
    String rest = substringAfter(text, open);
    return contains(rest, close) ? substringBefore(rest, close) : null;
  }
  private static String[] parts(String text, String chars, boolean keepsEmpty) {
    if (text == null) return null;
    List<String> parts = new ArrayList<>();
    for (int start = 0, at = 0; at <= text.length() && !text.isEmpty(); at++) {
      if (at < text.length() && !isAmong(text.charAt(at), chars)) continue;
      if (at > start || keepsEmpty) parts.add(text.substring(start, at));
      start = at + 1;
    }
    return parts.toArray(new String[0]);
  }
  public static String[] split(String text) { return parts(text, null, false); }
  public static String[] split(String text, char c) { return parts(text, "" + c, false); }
  public static String[] split(String text, String chars) { return parts(text, chars, false); }
  public static String[] splitPreserveAllTokens(String text) { return parts(text, null, true); }
  public static String[] splitPreserveAllTokens(String text, char c) {
    return parts(text, "" + c, true);
  }
  public static String[] splitPreserveAllTokens(String text, String chars) {
    return parts(text, chars, true);
  }
  public static String join(Iterator<?> items, String separator) {
    if (items == null) return null;
    StringJoiner text = new StringJoiner(defaultString(separator));
    while (items.hasNext()) text.add(Objects.toString(items.next(), ""));
    return text.toString();
  }
  public static String join(Iterable<?> items, String separator) {
    return items == null ? null : join(items.iterator(), separator);
  }
  public static String join(Object[] items, String separator) {
    return items == null ? null : join(Arrays.asList(items), separator);
  }
  public static String join(Iterable<?> items, char separator) {
    return join(items, "" + separator);
  }
  public static String join(Object[] items, char separator) { return join(items, "" + separator); }
  public static String join(Iterator<?> items, char separator) {
    return join(items, "" + separator);
  }
  public static String join(Object[] items, String separator, int start, int end) {
    return items == null ? null
        : end <= start   ? ""
                         : join(Arrays.asList(items).subList(start, end), separator);
  }
  public static String replace(String text, String old, String part) {
    return isEmpty(text) || isEmpty(old) || part == null ? text : text.replace(old, part);
  }
  public static String remove(String text, String part) { return replace(text, part, ""); }
  public static String remove(String text, char c) { return remove(text, "" + c); }
  public static String removeStart(String text, String part) {
    return text != null && startsWith(text, part) ? text.substring(part.length()) : text;
  }
  public static String removeEnd(String text, String part) {
    return text != null && endsWith(text, part) ? left(text, text.length() - part.length()) : text;
  }
  public static String deleteWhitespace(String text) { return join(split(text), ""); }
  public static String repeat(String text, int count) {
    return text == null ? null : text.repeat(Math.max(count, 0));
  }
  private static String padding(String text, int size, String pad) {
    int count = Math.max(0, size - text.length());
    return left(defaultIfEmpty(pad, " ").repeat(count), count);
  }
  public static String leftPad(String text, int size, String pad) {
    return text == null ? null : padding(text, size, pad) + text;
  }
  public static String leftPad(String text, int size, char pad) {
    return leftPad(text, size, "" + pad);
  }
  public static String leftPad(String text, int size) { return leftPad(text, size, " "); }
  public static String rightPad(String text, int size, String pad) {
    return text == null ? null : text + padding(text, size, pad);
  }
  public static String rightPad(String text, int size, char pad) {
    return rightPad(text, size, "" + pad);
  }
  public static String rightPad(String text, int size) { return rightPad(text, size, " "); }
  public static String upperCase(String text) { return text == null ? null : text.toUpperCase(); }
  public static String lowerCase(String text) { return text == null ? null : text.toLowerCase(); }
  public static String capitalize(String text) {
    return isEmpty(text) ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
  public static String reverse(String text) {
    return text == null ? null : new StringBuilder(text).reverse().toString();
  }
}

public class StringUtils extends CommonStringUtils {
  public static final String SPACE = " ";
  public static <T> String join(T... items) { return join(items, ""); }
  public static boolean isNumeric(CharSequence text) {
    return isNotEmpty(text) && all(text, c -> Character.isDigit(c));
  }
  public static boolean isAlpha(CharSequence text) {
    return isNotEmpty(text) && all(text, c -> Character.isLetter(c));
  }
  public static boolean isAlphanumeric(CharSequence text) {
    return isNotEmpty(text) && all(text, c -> Character.isLetterOrDigit(c));
  }
  public static boolean isAnyBlank(CharSequence... texts) {
    return texts != null && Arrays.stream(texts).anyMatch(text -> isBlank(text));
  }
  public static boolean isAnyEmpty(CharSequence... texts) {
    return texts != null && Arrays.stream(texts).anyMatch(text -> isEmpty(text));
  }
  public static boolean isNoneBlank(CharSequence... texts) { return !isAnyBlank(texts); }
  public static boolean isNoneEmpty(CharSequence... texts) { return !isAnyEmpty(texts); }
}

package org.apache.commons.lang3.builder;

public class EqualsBuilder {
  private boolean isEqual = true;
  public EqualsBuilder appendSuper(boolean same) {
    isEqual &= same;
    return this;
  }
  public EqualsBuilder append(Object a, Object b) { return appendSuper(isEqual && Objects.deepEquals(a, b)); }
  public EqualsBuilder append(long a, long b) { return appendSuper(a == b); }
  public EqualsBuilder append(double a, double b) { return appendSuper(Double.compare(a, b) == 0); }
  public boolean isEquals() { return isEqual; }
  public Boolean build() { return isEqual; }
}

public class HashCodeBuilder {
  private final int multiplier;
  private int total;
  public HashCodeBuilder() { this(17, 37); }
  public HashCodeBuilder(int first, int multiplier) {
    if (first % 2 == 0 || multiplier % 2 == 0) throw new IllegalArgumentException("HashCodeBuilder requires odd numbers");
    total = first;
    this.multiplier = multiplier;
  }
  public HashCodeBuilder append(int value) {
    total = total * multiplier + value;
    return this;
  }
  public HashCodeBuilder append(long value) { return append(Long.hashCode(value)); }
  public HashCodeBuilder append(float value) { return append(Float.hashCode(value)); }
  public HashCodeBuilder append(double value) { return append(Double.hashCode(value)); }
  public HashCodeBuilder append(boolean value) { return append(value ? 0 : 1); }
  public HashCodeBuilder append(Object value) {
    if (value != null && value.getClass().isArray()) throw Vm.refuse("HashCodeBuilder.append(array)");
    return append(Objects.hashCode(value));
  }
  public int toHashCode() { return total; }
  public int hashCode() { return total; }
  public Integer build() { return total; }
}
