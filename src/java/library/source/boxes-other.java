package java.lang;

public final class Boolean implements Serializable, Comparable<Boolean> {
  private final boolean value;
  public static final Boolean TRUE = true;
  public static final Boolean FALSE = false;
  public Boolean(boolean value) { this.value = value; }
  public Boolean(String text) { value = parseBoolean(text); }
  public static Boolean valueOf(String text) { return parseBoolean(text); }
  public static Boolean valueOf(boolean value) { return value; }
  public boolean booleanValue() { return value; }
  public boolean equals(Object other) {
    return other instanceof Boolean && value == ((Boolean) other).value;
  }
  public int hashCode() { return value ? 1231 : 1237; }
  public static int hashCode(boolean value) { return value ? 1231 : 1237; }
  public int compareTo(Boolean other) { return compare(value, other.value); }
  public static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
  public String toString() { return String.valueOf(value); }
  public static String toString(boolean value) { return String.valueOf(value); }
  public static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
  public static boolean getBoolean(String property) {
    return property != null && !property.isEmpty() && parseBoolean(System.getProperty(property));
  }
  public static boolean logicalAnd(boolean a, boolean b) { return a && b; }
  public static boolean logicalOr(boolean a, boolean b) { return a || b; }
  public static boolean logicalXor(boolean a, boolean b) { return a ^ b; }
}

public final class Character implements Serializable, Comparable<Character> {
  private final char value;
  public static final char MIN_VALUE = 0;
  public static final char MAX_VALUE = 0xffff;
  public static final int SIZE = 16;
  public static final int BYTES = 2;
  public static final int MIN_RADIX = 2;
  public static final int MAX_RADIX = 36;
  public static final byte UNASSIGNED = 0;
  public static final byte UPPERCASE_LETTER = 1;
  public static final byte LOWERCASE_LETTER = 2;
  public static final byte TITLECASE_LETTER = 3;
  public static final byte MODIFIER_LETTER = 4;
  public static final byte OTHER_LETTER = 5;
  public static final byte NON_SPACING_MARK = 6;
  public static final byte ENCLOSING_MARK = 7;
  public static final byte COMBINING_SPACING_MARK = 8;
  public static final byte DECIMAL_DIGIT_NUMBER = 9;
  public static final byte LETTER_NUMBER = 10;
  public static final byte OTHER_NUMBER = 11;
  public static final byte SPACE_SEPARATOR = 12;
  public static final byte LINE_SEPARATOR = 13;
  public static final byte PARAGRAPH_SEPARATOR = 14;
  public static final byte CONTROL = 15;
  public static final byte FORMAT = 16;
  public static final byte PRIVATE_USE = 18;
  public static final byte SURROGATE = 19;
  public static final byte DASH_PUNCTUATION = 20;
  public static final byte START_PUNCTUATION = 21;
  public static final byte END_PUNCTUATION = 22;
  public static final byte CONNECTOR_PUNCTUATION = 23;
  public static final byte OTHER_PUNCTUATION = 24;
  public static final byte MATH_SYMBOL = 25;
  public static final byte CURRENCY_SYMBOL = 26;
  public static final byte MODIFIER_SYMBOL = 27;
  public static final byte OTHER_SYMBOL = 28;
  public static final byte INITIAL_QUOTE_PUNCTUATION = 29;
  public static final byte FINAL_QUOTE_PUNCTUATION = 30;
  public Character(char value) { this.value = value; }
  public static Character valueOf(char value) { return value; }
  public char charValue() { return value; }
  public boolean equals(Object other) {
    return other instanceof Character && value == ((Character) other).value;
  }
  public int hashCode() { return value; }
  public static int hashCode(char value) { return value; }
  public int compareTo(Character other) { return compare(value, other.value); }
  public static int compare(char a, char b) { return a - b; }
  public String toString() { return String.valueOf(value); }
  public static String toString(char value) { return String.valueOf(value); }
  public static native boolean isDigit(char c);
  public static native boolean isDigit(int c);
  public static native boolean isLetter(char c);
  public static native boolean isLetter(int c);
  public static native boolean isLetterOrDigit(char c);
  public static native boolean isLetterOrDigit(int c);
  public static native boolean isUpperCase(char c);
  public static native boolean isUpperCase(int c);
  public static native boolean isLowerCase(char c);
  public static native boolean isLowerCase(int c);
  public static native boolean isWhitespace(char c);
  public static native boolean isWhitespace(int c);
  public static native boolean isSpaceChar(char c);
  public static native boolean isSpaceChar(int c);
  public static native char toUpperCase(char c);
  public static native char toLowerCase(char c);
  public static native int getType(char c);
  public static native int digit(char c, int radix);
  public static native int toUpperCase(int c);
  public static native int toLowerCase(int c);
  public static native int getType(int c);
  public static native int digit(int c, int radix);
  public static native boolean isAlphabetic(int c);
  public static boolean isSpace(char c) { return " \t\n\f\r".indexOf(c) >= 0; }
  public static boolean isISOControl(int c) { return getType(c) == CONTROL; }
  public static int getNumericValue(int c) {
    int value = digit(c, 36);
    if (value < 0 && c > 127) throw Vm.refuse("Character.getNumericValue(" + c + ")");
    return value;
  }
  public static char forDigit(int digit, int radix) {
    return digit < 0 || digit >= radix || radix < 2 || radix > 36
        ? '\0'
        : (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
  }
  public static boolean isHighSurrogate(char c) { return c >= 0xd800 && c < 0xdc00; }
  public static boolean isLowSurrogate(char c) { return c >= 0xdc00 && c < 0xe000; }
  public static boolean isSurrogate(char c) { return c >= 0xd800 && c < 0xe000; }
  public static boolean isSurrogatePair(char high, char low) {
    return isHighSurrogate(high) && isLowSurrogate(low);
  }
  public static boolean isSupplementaryCodePoint(int c) { return c > 0xffff && c <= 0x10ffff; }
  public static int toCodePoint(char high, char low) {
    return 0x10000 + ((high - 0xd800) << 10) + low - 0xdc00;
  }
  public static int charCount(int c) { return c > 0xffff ? 2 : 1; }
  public static char[] toChars(int c) {
    if (c < 0 || c > 0x10ffff)
      throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
    return c <= 0xffff ? new char[] {(char) c}
                       : new char[] {(char) (0xd7c0 + (c >> 10)), (char) (0xdc00 + (c & 0x3ff))};
  }
  public static String toString(int c) { return new String(toChars(c)); }
}

public final class Double extends Number implements Comparable<Double> {
  private final double value;
  public static final double MIN_VALUE = 4.9e-324;
  public static final double MAX_VALUE = 1.7976931348623157e308;
  public static final int SIZE = 64;
  public static final int BYTES = 8;
  public static final double MIN_NORMAL = 2.2250738585072014e-308;
  public static final double POSITIVE_INFINITY = 1.0 / 0.0;
  public static final double NEGATIVE_INFINITY = -1.0 / 0.0;
  public static final double NaN = 0.0 / 0.0;
  public Double(double value) { this.value = value; }
  public Double(String text) { value = parseDouble(text); }
  public static Double valueOf(String text) { return parseDouble(text); }
  public static Double valueOf(double value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return value; }
  public boolean equals(Object other) {
    return other instanceof Double && compare(value, ((Double) other).value) == 0;
  }
  public int hashCode() { return Long.hashCode(doubleToLongBits(value)); }
  public static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }
  public int compareTo(Double other) { return compare(value, other.value); }
  public static native int compare(double a, double b);
  public String toString() { return String.valueOf(value); }
  public static String toString(double value) { return String.valueOf(value); }
  public static double sum(double a, double b) { return a + b; }
  public static double max(double a, double b) { return Math.max(a, b); }
  public static double min(double a, double b) { return Math.min(a, b); }
  public static native double parseDouble(String text);
  public static boolean isNaN(double value) { return value != value; }
  public boolean isNaN() { return value != value; }
  public static boolean isInfinite(double value) { return Math.abs(value) > MAX_VALUE; }
  public boolean isInfinite() { return isInfinite(value); }
  public static boolean isFinite(double value) { return Math.abs(value) <= MAX_VALUE; }
  public static long doubleToLongBits(double value) {
    return value != value ? 0x7ff8000000000000L : doubleToRawLongBits(value);
  }
  public static native long doubleToRawLongBits(double value);
  public static native double longBitsToDouble(long bits);
}

public final class Float extends Number implements Comparable<Float> {
  private final float value;
  public static final float MIN_VALUE = 1.4e-45f;
  public static final float MAX_VALUE = 3.4028235e38f;
  public static final int SIZE = 32;
  public static final int BYTES = 4;
  public static final float MIN_NORMAL = 1.17549435e-38f;
  public static final float POSITIVE_INFINITY = 1.0f / 0.0f;
  public static final float NEGATIVE_INFINITY = -1.0f / 0.0f;
  public static final float NaN = 0.0f / 0.0f;
  public Float(double value) { this.value = (float) value; }
  public Float(float value) { this.value = value; }
  public Float(String text) { value = parseFloat(text); }
  public static Float valueOf(String text) { return parseFloat(text); }
  public static Float valueOf(float value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) {
    return other instanceof Float && compare(value, ((Float) other).value) == 0;
  }
  public int hashCode() { return floatToIntBits(value); }
  public static int hashCode(float value) { return floatToIntBits(value); }
  public int compareTo(Float other) { return compare(value, other.value); }
  public static int compare(float a, float b) { return Double.compare(a, b); }
  public String toString() { return String.valueOf(value); }
  public static String toString(float value) { return String.valueOf(value); }
  public static float sum(float a, float b) { return a + b; }
  public static float max(float a, float b) { return Math.max(a, b); }
  public static float min(float a, float b) { return Math.min(a, b); }
  public static native float parseFloat(String text);
  public static boolean isNaN(float value) { return value != value; }
  public boolean isNaN() { return value != value; }
  public static boolean isInfinite(float value) { return Math.abs(value) > MAX_VALUE; }
  public boolean isInfinite() { return isInfinite(value); }
  public static boolean isFinite(float value) { return Math.abs(value) <= MAX_VALUE; }
  public static int floatToIntBits(float value) {
    return value != value ? 0x7fc00000 : floatToRawIntBits(value);
  }
  public static native int floatToRawIntBits(float value);
  public static native float intBitsToFloat(int bits);
}

public final class Void {
  private Void() {}
}
