package java.lang;

public final class Byte extends Number implements Comparable<Byte> {
  private final byte value;
  public static final byte MIN_VALUE = -128;
  public static final byte MAX_VALUE = 127;
  public static final int SIZE = 8;
  public static final int BYTES = 1;
  public Byte(byte value) { this.value = value; }
  public Byte(String text) { value = parseByte(text); }
  public static Byte valueOf(String text) { return parseByte(text); }
  public static Byte valueOf(byte value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public byte byteValue() { return value; }
  public boolean equals(Object other) {
    return other instanceof Byte && value == ((Byte) other).value;
  }
  public int hashCode() { return value; }
  public static int hashCode(byte value) { return value; }
  public int compareTo(Byte other) { return compare(value, other.value); }
  public static int compare(byte a, byte b) { return a - b; }
  public String toString() { return String.valueOf(value); }
  public static String toString(byte value) { return String.valueOf(value); }
  public static byte parseByte(String text) { return parseByte(text, 10); }
  public static byte parseByte(String text, int radix) {
    int value = Integer.parseInt(text, radix);
    if (value != (byte) value)
      throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    return (byte) value;
  }
  public static Byte valueOf(String text, int radix) { return parseByte(text, radix); }
  public static int toUnsignedInt(byte value) { return value & 0xff; }
}

public final class Integer extends Number implements Comparable<Integer> {
  private final int value;
  public static final int MIN_VALUE = 0x80000000;
  public static final int MAX_VALUE = 0x7fffffff;
  public static final int SIZE = 32;
  public static final int BYTES = 4;
  public Integer(int value) { this.value = value; }
  public Integer(String text) { value = parseInt(text); }
  public static Integer valueOf(String text) { return parseInt(text); }
  public static Integer valueOf(int value) { return value; }
  public int intValue() { return value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) {
    return other instanceof Integer && value == ((Integer) other).value;
  }
  public int hashCode() { return value; }
  public static int hashCode(int value) { return value; }
  public int compareTo(Integer other) { return compare(value, other.value); }
  public static int compare(int a, int b) { return a < b ? -1 : a > b ? 1 : 0; }
  public String toString() { return String.valueOf(value); }
  public static String toString(int value) { return String.valueOf(value); }
  public static int sum(int a, int b) { return a + b; }
  public static int max(int a, int b) { return Math.max(a, b); }
  public static int min(int a, int b) { return Math.min(a, b); }
  public static native int parseInt(String text);
  public static native int parseInt(String text, int radix);
  public static Integer valueOf(String text, int radix) { return parseInt(text, radix); }
  public static Integer decode(String text) {
    return parseInt(Number.withoutRadixPrefix(text), Number.radixOf(text));
  }
  public static int signum(int value) { return value < 0 ? -1 : value > 0 ? 1 : 0; }
  public static String toHexString(int value) {
    return Long.toUnsignedString(toUnsignedLong(value), 16);
  }
  public static String toOctalString(int value) {
    return Long.toUnsignedString(toUnsignedLong(value), 8);
  }
  public static String toBinaryString(int value) {
    return Long.toUnsignedString(toUnsignedLong(value), 2);
  }
  public static String toUnsignedString(int value) {
    return Long.toUnsignedString(toUnsignedLong(value), 10);
  }
  public static int compareUnsigned(int a, int b) { return compare(a + MIN_VALUE, b + MIN_VALUE); }
  public static int highestOneBit(int value) {
    return value & (MIN_VALUE >>> numberOfLeadingZeros(value));
  }
  public static int lowestOneBit(int value) { return value & -value; }
  public static int numberOfTrailingZeros(int value) { return bitCount(~value & (value - 1)); }
  public static int rotateLeft(int value, int by) { return value << by | value >>> -by; }
  public static int rotateRight(int value, int by) { return rotateLeft(value, -by); }
  public static String toString(int value, int radix) { return Long.toString(value, radix); }
  public static long toUnsignedLong(int value) { return value & 0xffffffffL; }
  public static int bitCount(int value) { return Long.bitCount(toUnsignedLong(value)); }
  public static int numberOfLeadingZeros(int value) {
    return Long.numberOfLeadingZeros(toUnsignedLong(value)) - 32;
  }
  public static int reverse(int value) { return (int) (Long.reverse(value) >>> 32); }
  public static int reverseBytes(int value) { return (int) (Long.reverseBytes(value) >>> 32); }
  public static Integer getInteger(String property) { return getInteger(property, null); }
  public static Integer getInteger(String property, Integer fallback) {
    String text = property == null || property.isEmpty() ? null : System.getProperty(property);
    try {
      return text == null ? fallback : decode(text);
    } catch (NumberFormatException e) {
      return fallback;
    }
  }
}

public final class Long extends Number implements Comparable<Long> {
  private final long value;
  public static final long MIN_VALUE = 0x8000000000000000L;
  public static final long MAX_VALUE = 0x7fffffffffffffffL;
  public static final int SIZE = 64;
  public static final int BYTES = 8;
  public Long(long value) { this.value = value; }
  public Long(String text) { value = parseLong(text); }
  public static Long valueOf(String text) { return parseLong(text); }
  public static Long valueOf(long value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) {
    return other instanceof Long && value == ((Long) other).value;
  }
  public int hashCode() { return (int) (value ^ value >>> 32); }
  public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
  public int compareTo(Long other) { return compare(value, other.value); }
  public static int compare(long a, long b) { return a < b ? -1 : a > b ? 1 : 0; }
  public String toString() { return String.valueOf(value); }
  public static String toString(long value) { return String.valueOf(value); }
  public static long sum(long a, long b) { return a + b; }
  public static long max(long a, long b) { return Math.max(a, b); }
  public static long min(long a, long b) { return Math.min(a, b); }
  public static native long parseLong(String text);
  public static native long parseLong(String text, int radix);
  public static Long valueOf(String text, int radix) { return parseLong(text, radix); }
  public static Long getLong(String property) {
    String text = property == null || property.isEmpty() ? null : System.getProperty(property);
    try {
      return text == null ? null : decode(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }
  public static Long decode(String text) {
    return parseLong(Number.withoutRadixPrefix(text), Number.radixOf(text));
  }
  public static int signum(long value) { return value < 0 ? -1 : value > 0 ? 1 : 0; }
  public static String toHexString(long value) { return Long.toUnsignedString(value, 16); }
  public static String toOctalString(long value) { return Long.toUnsignedString(value, 8); }
  public static String toBinaryString(long value) { return Long.toUnsignedString(value, 2); }
  public static String toUnsignedString(long value) { return Long.toUnsignedString(value, 10); }
  public static int compareUnsigned(long a, long b) {
    return compare(a + MIN_VALUE, b + MIN_VALUE);
  }
  public static long highestOneBit(long value) {
    return value & (MIN_VALUE >>> numberOfLeadingZeros(value));
  }
  public static long lowestOneBit(long value) { return value & -value; }
  public static int numberOfTrailingZeros(long value) { return bitCount(~value & (value - 1)); }
  public static long rotateLeft(long value, int by) { return value << by | value >>> -by; }
  public static long rotateRight(long value, int by) { return rotateLeft(value, -by); }
  public static String toString(long value, int radix) {
    return value < 0 ? "-" + toUnsignedString(-value, radix) : toUnsignedString(value, radix);
  }
  public static native String toUnsignedString(long value, int radix);
  public static native int bitCount(long value);
  public static native int numberOfLeadingZeros(long value);
  public static native long reverse(long value);
  public static native long reverseBytes(long value);
}

public abstract class Number implements Serializable {
  public Number() {}
  public abstract int intValue();
  public abstract long longValue();
  public abstract float floatValue();
  public abstract double doubleValue();
  public byte byteValue() { return (byte) intValue(); }
  public short shortValue() { return (short) intValue(); }
  static int radixOf(String text) {
    return text.matches("(?s)[-+]?(0[xX]|#).*") ? 16 : text.matches("(?s)[-+]?0.+") ? 8 : 10;
  }
  static String withoutRadixPrefix(String text) {
    if (text.isEmpty()) throw new NumberFormatException("Zero length string");
    String digits = text.replaceFirst("(?s)^[-+]?(0[xX]|#|0(?=.))?", "");
    if (digits.startsWith("-") || digits.startsWith("+"))
      throw new NumberFormatException("Sign character in wrong position");
    return text.startsWith("-") ? "-" + digits : digits;
  }
}

public final class Short extends Number implements Comparable<Short> {
  private final short value;
  public static final short MIN_VALUE = -32768;
  public static final short MAX_VALUE = 32767;
  public static final int SIZE = 16;
  public static final int BYTES = 2;
  public Short(short value) { this.value = value; }
  public Short(String text) { value = parseShort(text); }
  public static Short valueOf(String text) { return parseShort(text); }
  public static Short valueOf(short value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public short shortValue() { return value; }
  public boolean equals(Object other) {
    return other instanceof Short && value == ((Short) other).value;
  }
  public int hashCode() { return value; }
  public static int hashCode(short value) { return value; }
  public int compareTo(Short other) { return compare(value, other.value); }
  public static int compare(short a, short b) { return a - b; }
  public String toString() { return String.valueOf(value); }
  public static String toString(short value) { return String.valueOf(value); }
  public static short parseShort(String text) { return parseShort(text, 10); }
  public static short parseShort(String text, int radix) {
    int value = Integer.parseInt(text, radix);
    if (value != (short) value)
      throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    return (short) value;
  }
  public static Short valueOf(String text, int radix) { return parseShort(text, radix); }
  public static int toUnsignedInt(short value) { return value & 0xffff; }
}
