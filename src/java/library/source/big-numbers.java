package java.math;

public class BigDecimal extends Number implements Comparable<BigDecimal> {
  public static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_CEILING = 2, ROUND_FLOOR = 3,
                          ROUND_HALF_UP = 4, ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6,
                          ROUND_UNNECESSARY = 7;
  public static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TEN = valueOf(10);
  private final BigInteger digits;
  private final int scale;
  public BigDecimal(BigInteger digits, int scale) {
    this.digits = Objects.requireNonNull(digits);
    this.scale = scale;
  }
  public BigDecimal(BigInteger value) { this(value, 0); }
  public BigDecimal(int value) { this(BigInteger.valueOf(value), 0); }
  public BigDecimal(long value) { this(BigInteger.valueOf(value), 0); }
  private BigDecimal(BigDecimal other) { this(other.digits, other.scale); }
  public BigDecimal(String text) { this(parse(text)); }
  public BigDecimal(char[] text) { this(new String(text)); }
  public BigDecimal(double value) { this(exactly(value)); }
  public BigDecimal(String text, MathContext context) { this(parse(text).round(context)); }
  public BigDecimal(double value, MathContext context) { this(exactly(value).round(context)); }
  private static native BigDecimal parse(String text);
  private static BigDecimal exactly(double value) {
    if (!Double.isFinite(value)) throw new NumberFormatException("Infinite or NaN");
    if (value == 0) return ZERO;
    long bits = Double.doubleToLongBits(Math.abs(value));
    int exponent = (int) (bits >> 52);
    long mantissa = bits & (1L << 52) - 1 | (exponent > 0 ? 1L << 52 : 0);
    int zeros = Long.numberOfTrailingZeros(mantissa);
    exponent = Math.max(exponent, 1) - 1075 + zeros;
    BigInteger odd = BigInteger.valueOf((value < 0 ? -mantissa : mantissa) >> zeros);
    return exponent >= 0
        ? new BigDecimal(odd.shiftLeft(exponent), 0)
        : new BigDecimal(odd.multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
  }
  public static BigDecimal valueOf(long value) { return new BigDecimal(value); }
  public static BigDecimal valueOf(long digits, int scale) {
    return new BigDecimal(BigInteger.valueOf(digits), scale);
  }
  public static BigDecimal valueOf(double value) { return parse(Double.toString(value)); }
  private static int checked(long scale) {
    if (Math.abs(scale) > 100000000) throw Vm.refuse("BigDecimal scale " + scale);
    return (int) scale;
  }
  private static BigInteger shifted(BigInteger digits, long places) {
    return places <= 0 ? digits : digits.multiply(BigInteger.TEN.pow(checked(places)));
  }
  private BigInteger at(int otherScale) { return shifted(digits, (long) otherScale - scale); }
  private static int checkMode(int mode) {
    if (mode < 0 || mode > 7) throw new IllegalArgumentException("Invalid rounding mode");
    return mode;
  }
  public int scale() { return scale; }
  public int signum() { return digits.signum(); }
  public BigInteger unscaledValue() { return digits; }
  public int precision() { return digits.abs().toString().length(); }
  public BigDecimal add(BigDecimal other) {
    return new BigDecimal(at(other.scale).add(other.at(scale)), Math.max(scale, other.scale));
  }
  public BigDecimal subtract(BigDecimal other) { return add(other.negate()); }
  public BigDecimal multiply(BigDecimal other) {
    return new BigDecimal(digits.multiply(other.digits), checked((long) scale + other.scale));
  }
  public BigDecimal add(BigDecimal other, MathContext context) { return add(other).round(context); }
  public BigDecimal subtract(BigDecimal other, MathContext context) {
    return subtract(other).round(context);
  }
  public BigDecimal multiply(BigDecimal other, MathContext context) {
    return multiply(other).round(context);
  }
  public BigDecimal divide(BigDecimal other, int newScale, int mode) {
    checkMode(mode);
    long places = (long) newScale + other.scale - scale;
    BigInteger dividend = shifted(digits, places);
    if (other.signum() == 0 && dividend.bitLength() < 64)
      throw new ArithmeticException("/ by zero");
    return new BigDecimal(dividend.divideRounding(shifted(other.digits, -places), mode), newScale);
  }
  public BigDecimal divide(BigDecimal other, int newScale, RoundingMode mode) {
    return divide(other, newScale, mode.ordinal());
  }
  public BigDecimal divide(BigDecimal other, int mode) { return divide(other, scale, mode); }
  public BigDecimal divide(BigDecimal other, RoundingMode mode) {
    return divide(other, scale, mode);
  }
  private void checkDivisor(BigDecimal other) {
    if (other.signum() == 0)
      throw new ArithmeticException(signum() == 0 ? "Division undefined" : "Division by zero");
  }
  public BigDecimal divide(BigDecimal other) {
    checkDivisor(other);
    BigDecimal quotient = divide(other, scale - other.scale + other.digits.bitLength(), ROUND_DOWN);
    if (quotient.multiply(other).compareTo(this) != 0)
      throw new ArithmeticException(
          "Non-terminating decimal expansion; no exact representable decimal result.");
    return quotient.strippedTo(scale - other.scale);
  }
  public BigDecimal divide(BigDecimal other, MathContext context) {
    if (context.getPrecision() == 0) return divide(other);
    checkDivisor(other);
    int preferred = scale - other.scale;
    if (signum() == 0) return new BigDecimal(digits, preferred);
    int newScale = preferred + context.getPrecision() + other.precision() - precision();
    if (divide(other, newScale, ROUND_DOWN).precision() > context.getPrecision()) newScale--;
    BigDecimal quotient = divide(other, newScale, context.getRoundingMode()).round(context);
    return quotient.multiply(other).compareTo(this) == 0 ? quotient.strippedTo(preferred)
                                                         : quotient;
  }
  public BigDecimal divideToIntegralValue(BigDecimal other) {
    checkDivisor(other);
    int preferred = scale - other.scale;
    BigDecimal whole = divide(other, 0, ROUND_DOWN);
    return preferred > 0 ? whole.setScale(preferred) : whole.strippedTo(preferred);
  }
  public BigDecimal remainder(BigDecimal other) {
    return subtract(divideToIntegralValue(other).multiply(other));
  }
  public BigDecimal[] divideAndRemainder(BigDecimal other) {
    return new BigDecimal[] {divideToIntegralValue(other), remainder(other)};
  }
  public BigDecimal pow(int exponent) {
    if (exponent < 0 || exponent > 999999999) throw new ArithmeticException("Invalid operation");
    return new BigDecimal(digits.pow(exponent), checked((long) scale * exponent));
  }
  public BigDecimal negate() { return new BigDecimal(digits.negate(), scale); }
  public BigDecimal abs() { return signum() < 0 ? negate() : this; }
  public BigDecimal plus() { return this; }
  public BigDecimal round(MathContext context) {
    int excess = precision() - context.getPrecision();
    return context.getPrecision() == 0 || excess <= 0
        ? this
        : setScale(scale - excess, context.getRoundingMode()).round(context);
  }
  public BigDecimal setScale(int newScale) { return setScale(newScale, ROUND_UNNECESSARY); }
  public BigDecimal setScale(int newScale, int mode) { return divide(ONE, newScale, mode); }
  public BigDecimal setScale(int newScale, RoundingMode mode) {
    return divide(ONE, newScale, mode);
  }
  private BigDecimal strippedTo(int least) {
    if (signum() == 0) return new BigDecimal(digits, least);
    String text = digits.toString();
    int zeros = 0;
    while (scale - zeros > least && text.charAt(text.length() - 1 - zeros) == '0') zeros++;
    return setScale(scale - zeros);
  }
  public BigDecimal stripTrailingZeros() {
    return signum() == 0 ? ZERO : strippedTo(Integer.MIN_VALUE);
  }
  public BigDecimal scaleByPowerOfTen(int places) {
    return new BigDecimal(digits, checked((long) scale - places));
  }
  public BigDecimal movePointRight(int places) {
    BigDecimal moved = scaleByPowerOfTen(places);
    return moved.scale < 0 && places != 0 ? moved.setScale(0) : moved;
  }
  public BigDecimal movePointLeft(int places) { return movePointRight(-places); }
  public int compareTo(BigDecimal other) { return at(other.scale).compareTo(other.at(scale)); }
  public BigDecimal min(BigDecimal other) { return compareTo(other) <= 0 ? this : other; }
  public BigDecimal max(BigDecimal other) { return compareTo(other) >= 0 ? this : other; }
  public boolean equals(Object other) {
    return other instanceof BigDecimal && scale == ((BigDecimal) other).scale
        && digits.equals(((BigDecimal) other).digits);
  }
  public int hashCode() { return 31 * digits.hashCode() + scale; }
  public BigInteger toBigInteger() { return setScale(0, ROUND_DOWN).digits; }
  public BigInteger toBigIntegerExact() { return setScale(0).digits; }
  public int intValue() { return toBigInteger().intValue(); }
  public long longValue() { return toBigInteger().longValue(); }
  public int intValueExact() {
    long value = longValueExact();
    if (value != (int) value) throw new ArithmeticException("Overflow");
    return (int) value;
  }
  public long longValueExact() {
    if (precision() - scale > 19 && signum() != 0 || toBigIntegerExact().bitLength() > 63)
      throw new ArithmeticException("Overflow");
    return longValue();
  }
  public float floatValue() { return Float.parseFloat(toString()); }
  public double doubleValue() { return Double.parseDouble(toString()); }
  public String toPlainString() {
    if (scale <= 0) return at(0).toString();
    String text = digits.abs().toString();
    if (text.length() <= scale) text = "0".repeat(scale + 1 - text.length()) + text;
    return (signum() < 0 ? "-" : "") + text.substring(0, text.length() - scale) + "."
        + text.substring(text.length() - scale);
  }
  public String toString() {
    int decimals = precision() - 1;
    long exponent = (long) decimals - scale;
    return scale >= 0 && exponent >= -6
        ? toPlainString()
        : new BigDecimal(digits, decimals).toPlainString() + (exponent < 0 ? "E" : "E+") + exponent;
  }
}

public class BigInteger extends Number implements Comparable<BigInteger> {
  public static final BigInteger ZERO = valueOf(0), ONE = valueOf(1), TWO = valueOf(2),
                                 TEN = valueOf(10);
  /** A number that the natives hold. */
  private Object value;
  public static BigInteger $new(String text) { return new BigInteger(text, 10); }
  public static native BigInteger $new(String text, int radix);
  public static native BigInteger $new(byte[] bytes);
  public static BigInteger $new(int signum, byte[] magnitude) {
    byte[] bytes = new byte[magnitude.length + 1];
    System.arraycopy(magnitude, 0, bytes, 1, magnitude.length);
    BigInteger number = new BigInteger(bytes);
    if (signum < -1 || signum > 1) throw new NumberFormatException("Invalid signum value");
    if (signum == 0 && number.signum() != 0)
      throw new NumberFormatException("signum-magnitude mismatch");
    return signum < 0 ? number.negate() : number;
  }
  public static native BigInteger valueOf(long value);
  public native BigInteger add(BigInteger other);
  public native BigInteger subtract(BigInteger other);
  public native BigInteger multiply(BigInteger other);
  public native BigInteger remainder(BigInteger other);
  public native BigInteger gcd(BigInteger other);
  public native BigInteger and(BigInteger other);
  public native BigInteger or(BigInteger other);
  public native BigInteger xor(BigInteger other);
  public native BigInteger pow(int exponent);
  public native BigInteger shiftLeft(int bits);
  native BigInteger divideRounding(BigInteger other, int mode);
  public native int compareTo(BigInteger other);
  public native int signum();
  public native int bitLength();
  public native int hashCode();
  public native long longValue();
  public native byte[] toByteArray();
  public native String toString(int radix);
  public BigInteger divide(BigInteger other) {
    return divideRounding(other, BigDecimal.ROUND_DOWN);
  }
  public BigInteger[] divideAndRemainder(BigInteger other) {
    return new BigInteger[] {divide(other), remainder(other)};
  }
  public BigInteger mod(BigInteger modulus) {
    if (modulus.signum() <= 0) throw new ArithmeticException("BigInteger: modulus not positive");
    BigInteger rest = remainder(modulus);
    return rest.signum() < 0 ? rest.add(modulus) : rest;
  }
  public BigInteger modPow(BigInteger exponent, BigInteger modulus) {
    if (exponent.signum() < 0) throw Vm.refuse("BigInteger.modPow(" + exponent + ")");
    BigInteger result = ONE.mod(modulus);
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--)
      result = result.multiply(result).multiply(exponent.testBit(bit) ? this : ONE).mod(modulus);
    return result;
  }
  public BigInteger negate() { return ZERO.subtract(this); }
  public BigInteger abs() { return signum() < 0 ? negate() : this; }
  public BigInteger not() { return negate().subtract(ONE); }
  public BigInteger shiftRight(int bits) { return shiftLeft(-bits); }
  public boolean testBit(int bit) {
    if (bit < 0) throw new ArithmeticException("Negative bit address");
    return (shiftRight(bit).longValue() & 1) != 0;
  }
  public BigInteger min(BigInteger other) { return compareTo(other) < 0 ? this : other; }
  public BigInteger max(BigInteger other) { return compareTo(other) > 0 ? this : other; }
  public boolean equals(Object other) {
    return other instanceof BigInteger && compareTo((BigInteger) other) == 0;
  }
  public int intValue() { return (int) longValue(); }
  public float floatValue() { return Float.parseFloat(toString()); }
  public double doubleValue() { return Double.parseDouble(toString()); }
  public int intValueExact() {
    if (bitLength() > 31) throw new ArithmeticException("BigInteger out of int range");
    return intValue();
  }
  public long longValueExact() {
    if (bitLength() > 63) throw new ArithmeticException("BigInteger out of long range");
    return longValue();
  }
  public String toString() { return toString(10); }
}

public final class MathContext implements Serializable {
  public static final MathContext UNLIMITED = new MathContext(0),
                                  DECIMAL32 = new MathContext(7, RoundingMode.HALF_EVEN),
                                  DECIMAL64 = new MathContext(16, RoundingMode.HALF_EVEN),
                                  DECIMAL128 = new MathContext(34, RoundingMode.HALF_EVEN);
  private final int precision;
  private final RoundingMode mode;
  public MathContext(int precision) { this(precision, RoundingMode.HALF_UP); }
  public MathContext(int precision, RoundingMode mode) {
    if (precision < 0) throw new IllegalArgumentException("Digits < 0");
    this.precision = precision;
    this.mode = Objects.requireNonNull(mode, "null RoundingMode");
  }
  public int getPrecision() { return precision; }
  public RoundingMode getRoundingMode() { return mode; }
  public boolean equals(Object other) {
    return other instanceof MathContext && toString().equals(other.toString());
  }
  public int hashCode() { return precision + mode.hashCode() * 59; }
  public String toString() { return "precision=" + precision + " roundingMode=" + mode; }
}

public enum RoundingMode {
  UP,
  DOWN,
  CEILING,
  FLOOR,
  HALF_UP,
  HALF_DOWN,
  HALF_EVEN,
  UNNECESSARY;
  public static RoundingMode valueOf(int mode) {
    if (mode < 0 || mode > 7) throw new IllegalArgumentException("argument out of range");
    return values()[mode];
  }
}
