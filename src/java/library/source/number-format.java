package java.text;

public class DecimalFormat extends NumberFormat {
  private String prefix = "", suffix = "", negativePrefix = "-", negativeSuffix = "";
  private int multiplier = 1;
  private boolean showsPoint;
  /** Zero if the pattern has no exponent. */
  private int exponentDigits;
  public DecimalFormat() {}
  public DecimalFormat(String pattern) { applyPattern(pattern); }
  /**
   * The digits of a number's magnitude. A double comes as itself, and any other number as its
   * text.
   */
  private native String digits(
      String text, double number, int maxInteger, int mode, boolean showsPoint);
  public void applyPattern(String pattern) {
    Matcher exponent = Pattern.compile("([#0]|0+)(?:\\.0*#*)?(E0+)[^'#0,.;]*").matcher(pattern);
    exponentDigits = exponent.matches() ? exponent.group(2).length() - 1 : 0;
    if (exponentDigits > 0) pattern = pattern.replaceFirst("E0+", "");
    String affix = "((?:'[^']*'|[^'#0,.;\u00a4])*)",
           part = affix + "(#[#,]*|)(0[0,]*|)(?:(\\.)(0*)(#*))?" + affix;
    Matcher parts =
        Pattern.compile(part + "(?:;" + affix + "[#0,.]+" + affix + ")?").matcher(pattern);
    if (!parts.matches() || parts.group(7).startsWith("E")
        || (parts.group(2) + parts.group(3)).endsWith(",")
        || (parts.group(2) + parts.group(3) + Objects.toString(parts.group(5), "")
            + Objects.toString(parts.group(6), ""))
            .isEmpty())
      throw Vm.refuse("DecimalFormat(\"" + pattern + "\")");
    String whole = parts.group(2) + parts.group(3);
    boolean hasPoint = parts.group(4) != null;
    multiplier = 1;
    groups = whole.contains(",");
    groupingSize = groups ? whole.length() - 1 - whole.lastIndexOf(',') : 0;
    minInteger = parts.group(3).replace(",", "").length();
    maxInteger = Integer.MAX_VALUE;
    minFraction = hasPoint ? parts.group(5).length() : 0;
    maxFraction = hasPoint ? minFraction + parts.group(6).length() : 0;
    showsPoint = hasPoint && (whole.isEmpty() || maxFraction == 0);
    // Without any 0, the # next to the point counts as one.
    if (hasPoint && minInteger + minFraction == 0) {
      if (whole.isEmpty())
        minFraction = 1;
      else
        minInteger = 1;
    }
    int scaling;
    prefix = literal(parts.group(1));
    suffix = literal(parts.group(7));
    scaling = multiplier;
    negativePrefix = "-" + prefix;
    negativeSuffix = suffix;
    if (parts.group(8) != null
        && !(parts.group(8).equals(parts.group(1)) && parts.group(9).equals(parts.group(7)))) {
      multiplier = 1;
      negativePrefix = literal(parts.group(8));
      negativeSuffix = literal(parts.group(9));
    }
    multiplier = scaling;
  }
  private String literal(String affix) {
    StringBuilder text = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < affix.length(); i++) {
      char c = affix.charAt(i);
      if (c == '\'' && !affix.startsWith("'", i + 1)) {
        quoted = !quoted;
        continue;
      }
      if (c == '\'') i++;
      if (!quoted && (c == '%' || c == '\u2030')) {
        if (multiplier != 1) throw Vm.refuse("DecimalFormat with two " + c);
        multiplier = c == '%' ? 100 : 1000;
      }
      text.append(c);
    }
    return text.toString();
  }
  String formatObject(Object item) {
    if (!(item instanceof Number))
      throw new IllegalArgumentException("Cannot format given Object as a Number");
    boolean exact = item instanceof Long || item instanceof Integer || item instanceof Short
        || item instanceof Byte || item instanceof BigInteger || item instanceof BigDecimal
        || item instanceof AtomicLong;
    String text = null;
    double number = 0;
    if (exact)
      text = multiplier == 1
          ? item.toString()
          : new BigDecimal(item.toString()).multiply(new BigDecimal(multiplier)).toString();
    else
      number = ((Number) item).doubleValue() * multiplier;
    if (number != number) return "NaN";
    String body = Double.isInfinite(number)
        ? "\u221e"
        : exponentDigits > 0 ? scientific(text, number)
                             : digits(text, number, maxInteger, mode.ordinal(), showsPoint);
    return (exact ? text.startsWith("-") : Double.compare(number, 0) < 0)
        ? negativePrefix + body + negativeSuffix
        : prefix + body + suffix;
  }
  private String scientific(String text, double number) {
    if (minInteger == 0 || maxInteger != Integer.MAX_VALUE)
      throw Vm.refuse("DecimalFormat with engineering notation");
    MathContext context = new MathContext(minInteger + maxFraction, mode);
    BigDecimal value = new BigDecimal(text != null ? text : "" + number).stripTrailingZeros();
    // A tie in the printed digits is decided by the binary value.
    if (text == null && value.precision() > context.getPrecision()) value = new BigDecimal(number);
    value = value.round(context);
    int exponent = value.signum() == 0 ? 0 : value.precision() - value.scale() - minInteger;
    return digits(value.movePointLeft(exponent).toString(), 0, maxInteger, mode.ordinal(), showsPoint)
        + (exponent < 0 ? "E-" : "E") + String.format("%0" + exponentDigits + "d", Math.abs(exponent));
  }
  public Number parse(String text) throws ParseException {
    if (!(prefix + suffix + negativePrefix + negativeSuffix).equals("-") || multiplier != 1
        || text.matches("(?s).*(NaN|[\\p{Nd}\u221e&&[^0-9]]).*"))
      throw Vm.refuse("DecimalFormat.parse(\"" + text + "\")");
    Matcher number = Pattern
                         .compile((groups ? "-?[0-9,]*" : "-?[0-9]*")
                             + (integerOnly ? "" : "(?:\\.[0-9]*)?") + "(?:E-?[0-9]+)?")
                         .matcher(text);
    number.lookingAt();
    String plain = number.group().replace(",", "");
    if (!plain.matches("-?\\.?[0-9].*"))
      throw new ParseException("Unparseable number: \"" + text + "\"", 0);
    BigDecimal value = new BigDecimal(plain).stripTrailingZeros();
    if (value.signum() == 0 && plain.startsWith("-") && !integerOnly) return Double.valueOf(-0.0);
    if (value.scale() <= 0 && value.toBigInteger().bitLength() < 64)
      return Long.valueOf(value.longValue());
    return Double.valueOf(value.doubleValue());
  }
  public int getGroupingSize() { return groupingSize; }
  public void setGroupingSize(int size) {
    if (size < 0 || size > 127)
      throw new IllegalArgumentException("newValue is out of valid range. value: " + size);
    groupingSize = size;
  }
  public int getMultiplier() { return multiplier; }
  public void setMultiplier(int multiplier) { this.multiplier = multiplier; }
  public void setDecimalSeparatorAlwaysShown(boolean shown) { showsPoint = shown; }
  public void setPositivePrefix(String text) { prefix = text; }
  public void setPositiveSuffix(String text) { suffix = text; }
  public void setNegativePrefix(String text) { negativePrefix = text; }
  public void setNegativeSuffix(String text) { negativeSuffix = text; }
}

public abstract class Format implements Serializable {
  Format() {}
  abstract String formatObject(Object item);
  public final String format(Object item) { return formatObject(item); }
}

/** The natives know the first five fields by their order. */
public abstract class NumberFormat extends Format {
  int minInteger = 1, minFraction, maxFraction = 3, groupingSize = 3;
  boolean groups = true;
  int maxInteger = Integer.MAX_VALUE;
  RoundingMode mode = RoundingMode.HALF_EVEN;
  boolean integerOnly;
  NumberFormat() {}
  public static NumberFormat getInstance() { return new DecimalFormat(); }
  public static NumberFormat getInstance(Locale locale) { return getInstance(); }
  public static NumberFormat getNumberInstance() { return getInstance(); }
  public static NumberFormat getNumberInstance(Locale locale) { return getInstance(); }
  public static NumberFormat getIntegerInstance() {
    NumberFormat format = new DecimalFormat("#,##0");
    format.integerOnly = true;
    return format;
  }
  public static NumberFormat getPercentInstance() { return new DecimalFormat("#,##0%"); }
  public static NumberFormat getPercentInstance(Locale locale) { return getPercentInstance(); }
  public static NumberFormat getCurrencyInstance() { return new DecimalFormat("$#,##0.00"); }
  public static NumberFormat getCurrencyInstance(Locale locale) {
    if (!locale.equals(Locale.US))
      throw Vm.refuse("NumberFormat.getCurrencyInstance(" + locale + ")");
    return getCurrencyInstance();
  }
  public final String format(double number) { return formatObject(number); }
  public final String format(long number) { return formatObject(number); }
  public abstract Number parse(String text) throws ParseException;
  public int getMinimumIntegerDigits() { return minInteger; }
  public int getMaximumIntegerDigits() { return maxInteger; }
  public int getMinimumFractionDigits() { return minFraction; }
  public int getMaximumFractionDigits() { return maxFraction; }
  public void setMinimumIntegerDigits(int count) {
    minInteger = Math.max(0, count);
    maxInteger = Math.max(maxInteger, minInteger);
  }
  public void setMaximumIntegerDigits(int count) {
    maxInteger = Math.max(0, count);
    minInteger = Math.min(maxInteger, minInteger);
  }
  public void setMinimumFractionDigits(int count) {
    minFraction = Math.max(0, count);
    maxFraction = Math.max(maxFraction, minFraction);
  }
  public void setMaximumFractionDigits(int count) {
    maxFraction = Math.max(0, count);
    minFraction = Math.min(maxFraction, minFraction);
  }
  public boolean isGroupingUsed() { return groups; }
  public void setGroupingUsed(boolean groups) { this.groups = groups; }
  public RoundingMode getRoundingMode() { return mode; }
  public void setRoundingMode(RoundingMode mode) { this.mode = Objects.requireNonNull(mode); }
  public void setParseIntegerOnly(boolean integerOnly) { this.integerOnly = integerOnly; }
}
