package java.lang;

/** The natives know the two fields by their order. */
abstract class AbstractStringBuilder implements Appendable, CharSequence {
  char[] value;
  int count;
  native void splice(int start, int end, String text);
  native void reverseText();
  public native String toString();
  void checkRange(int start, int end) {
    if (start < 0 || start > end || end > count)
      throw new StringIndexOutOfBoundsException(
          "start " + start + ", end " + end + ", length " + count);
  }
  void insertText(int offset, String text) {
    if (offset < 0 || offset > count)
      throw new StringIndexOutOfBoundsException("offset " + offset + ", length " + count);
    splice(offset, offset, text);
  }
  public int length() { return count; }
  public int capacity() { return value.length; }
  public void ensureCapacity(int capacity) {
    if (capacity > value.length)
      value = Arrays.copyOf(value, Math.max(capacity, 2 * value.length + 2));
  }
  public void trimToSize() { value = Arrays.copyOf(value, count); }
  public void setLength(int length) {
    if (length < 0) throw new StringIndexOutOfBoundsException(length);
    ensureCapacity(length);
    while (count < length) value[count++] = 0;
    count = length;
  }
  public char charAt(int index) {
    if (index < 0 || index >= count)
      throw new StringIndexOutOfBoundsException("index " + index + ", length " + count);
    return value[index];
  }
  public void setCharAt(int index, char c) {
    charAt(index);
    value[index] = c;
  }
  public String substring(int start) { return substring(start, count); }
  public String substring(int start, int end) {
    checkRange(start, end);
    return new String(value, start, end - start);
  }
  public CharSequence subSequence(int start, int end) { return substring(start, end); }
  public int indexOf(String part) { return toString().indexOf(part); }
  public int indexOf(String part, int from) { return toString().indexOf(part, from); }
  public int lastIndexOf(String part) { return toString().lastIndexOf(part); }
  public int lastIndexOf(String part, int from) { return toString().lastIndexOf(part, from); }
}

public final class StringBuffer
    extends AbstractStringBuilder implements Serializable, Comparable<StringBuffer> {
  public StringBuffer() { value = new char[16]; }
  public StringBuffer(int capacity) { value = new char[capacity]; }
  public StringBuffer(String text) {
    value = new char[text.length() + 16];
    append(text);
  }
  public StringBuffer(CharSequence text) { this(text.toString()); }
  public native StringBuffer append(String text);
  public native StringBuffer append(char c);
  public native StringBuffer append(int number);
  public StringBuffer append(Object item) { return append(String.valueOf(item)); }
  public StringBuffer append(CharSequence item) { return append(String.valueOf(item)); }
  public StringBuffer append(boolean item) { return append(String.valueOf(item)); }
  public StringBuffer append(long item) { return append(String.valueOf(item)); }
  public StringBuffer append(float item) { return append(String.valueOf(item)); }
  public StringBuffer append(double item) { return append(String.valueOf(item)); }
  public StringBuffer append(char[] item) { return append(String.valueOf(item)); }
  public StringBuffer append(StringBuffer item) { return append(String.valueOf(item)); }

  public StringBuffer append(CharSequence text, int start, int end) {
    String whole = String.valueOf(text);
    if (start < 0 || start > end || end > whole.length())
      throw new IndexOutOfBoundsException(
          "start " + start + ", end " + end + ", length " + whole.length());
    return append(whole.substring(start, end));
  }
  public StringBuffer append(char[] chars, int offset, int length) {
    return append(new String(chars), offset, offset + length);
  }
  public StringBuffer appendCodePoint(int c) { return append(Character.toChars(c)); }
  public StringBuffer insert(int offset, String item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, char item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, int item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, Object item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, CharSequence item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, boolean item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, long item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, float item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, double item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuffer insert(int offset, char[] item) {
    insertText(offset, String.valueOf(item));
    return this;
  }

  public StringBuffer delete(int start, int end) { return replace(start, end, ""); }
  public StringBuffer deleteCharAt(int index) {
    charAt(index);
    splice(index, index + 1, "");
    return this;
  }
  public StringBuffer replace(int start, int end, String text) {
    end = Math.min(end, count);
    checkRange(start, end);
    splice(start, end, text);
    return this;
  }
  public StringBuffer reverse() {
    reverseText();
    return this;
  }
  public int compareTo(StringBuffer other) { return toString().compareTo(other.toString()); }
}

public final class StringBuilder
    extends AbstractStringBuilder implements Serializable, Comparable<StringBuilder> {
  public StringBuilder() { value = new char[16]; }
  public StringBuilder(int capacity) { value = new char[capacity]; }
  public StringBuilder(String text) {
    value = new char[text.length() + 16];
    append(text);
  }
  public StringBuilder(CharSequence text) { this(text.toString()); }
  public native StringBuilder append(String text);
  public native StringBuilder append(char c);
  public native StringBuilder append(int number);
  public StringBuilder append(Object item) { return append(String.valueOf(item)); }
  public StringBuilder append(CharSequence item) { return append(String.valueOf(item)); }
  public StringBuilder append(boolean item) { return append(String.valueOf(item)); }
  public StringBuilder append(long item) { return append(String.valueOf(item)); }
  public StringBuilder append(float item) { return append(String.valueOf(item)); }
  public StringBuilder append(double item) { return append(String.valueOf(item)); }
  public StringBuilder append(char[] item) { return append(String.valueOf(item)); }
  public StringBuilder append(StringBuffer item) { return append(String.valueOf(item)); }

  public StringBuilder append(CharSequence text, int start, int end) {
    String whole = String.valueOf(text);
    if (start < 0 || start > end || end > whole.length())
      throw new IndexOutOfBoundsException(
          "start " + start + ", end " + end + ", length " + whole.length());
    return append(whole.substring(start, end));
  }
  public StringBuilder append(char[] chars, int offset, int length) {
    return append(new String(chars), offset, offset + length);
  }
  public StringBuilder appendCodePoint(int c) { return append(Character.toChars(c)); }
  public StringBuilder insert(int offset, String item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, char item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, int item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, Object item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, CharSequence item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, boolean item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, long item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, float item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, double item) {
    insertText(offset, String.valueOf(item));
    return this;
  }
  public StringBuilder insert(int offset, char[] item) {
    insertText(offset, String.valueOf(item));
    return this;
  }

  public StringBuilder delete(int start, int end) { return replace(start, end, ""); }
  public StringBuilder deleteCharAt(int index) {
    charAt(index);
    splice(index, index + 1, "");
    return this;
  }
  public StringBuilder replace(int start, int end, String text) {
    end = Math.min(end, count);
    checkRange(start, end);
    splice(start, end, text);
    return this;
  }
  public StringBuilder reverse() {
    reverseText();
    return this;
  }
  public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }
}

package java.util;

public final class StringJoiner {
  private final StringBuilder parts = new StringBuilder();
  private final String delimiter, prefix, suffix;
  private String emptyValue;
  private boolean started;
  public StringJoiner(CharSequence delimiter) { this(delimiter, "", ""); }
  public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
    this.delimiter = delimiter.toString();
    this.prefix = prefix.toString();
    this.suffix = suffix.toString();
  }
  public StringJoiner setEmptyValue(CharSequence text) {
    emptyValue = text.toString();
    return this;
  }
  public StringJoiner add(CharSequence part) {
    if (started) parts.append(delimiter);
    started = true;
    parts.append(String.valueOf(part));
    return this;
  }
  public StringJoiner merge(StringJoiner other) { return other.started ? add(other.parts) : this; }
  public int length() { return toString().length(); }
  public String toString() {
    return !started && emptyValue != null ? emptyValue : prefix + parts + suffix;
  }
}

/** The natives know the fields by their order. */
public class StringTokenizer implements Enumeration<Object> {
  private final String text;
  private String delimiters;
  private final boolean returnsDelimiters;
  private int position;
  public StringTokenizer(String text) { this(text, " \t\n\r\f", false); }
  public StringTokenizer(String text, String delimiters) { this(text, delimiters, false); }
  public StringTokenizer(String text, String delimiters, boolean returnsDelimiters) {
    if (text == null) throw new NullPointerException();
    this.text = text;
    this.delimiters = delimiters;
    this.returnsDelimiters = returnsDelimiters;
  }
  public native boolean hasMoreTokens();
  public native String nextToken();
  public native int countTokens();
  public String nextToken(String delimiters) {
    this.delimiters = delimiters;
    return nextToken();
  }
  public boolean hasMoreElements() { return hasMoreTokens(); }
  public Object nextElement() { return nextToken(); }
}
