import java.math.*;
import java.text.*;

@SuppressWarnings("deprecation")
public class Numbers extends Probe {
  public static void main(String[] args) {
    repeat(args, () -> {
      printing();
      parsing();
      big();
    });
  }
  static void printing() {
    double d = number();
    long n = random.nextLong() >> below(64);
    show("double " + Double.doubleToLongBits(d),
        ()
            -> d + " " + (float) d + " " + Math.round(d) + " " + Math.round((float) d) + " "
            + Math.rint(d) + " " + Math.sqrt(d) + " " + Double.hashCode(d));
    String format = "%" + pick("§§,§+§(§ ") + pick("§§12§012§-12") + pick("§.0§.1§.2§.3§.17") + "f";
    show(format + " " + d, () -> String.format(format + " %<.3e %<S", d));
    String whole = "%" + pick("§§5§-22§09") + pick("d§x§X§o§s§b§f§y");
    show(whole + " " + n, () -> String.format(whole + " %,d", (int) n, n));
    String pattern =
        pick("0.00§#.##§#.00§0.0%§#,##0.000§0§#§00.#§.##§#,###§0.00元§'#'0.§0.0;(0.0)§###.000");
    DecimalFormat decimal = new DecimalFormat(pattern);
    if (below(2) == 0) decimal.setRoundingMode(RoundingMode.values()[below(7)]);
    show(pattern + " " + decimal.getRoundingMode() + " " + d,
        ()
            -> decimal.format(d) + " " + decimal.format(n) + " "
            + decimal.format(BigDecimal.valueOf(n, 3)));
    show("instance " + d,
        ()
            -> NumberFormat.getInstance().format(d) + " "
            + NumberFormat.getCurrencyInstance().format(d));
    show("long " + n,
        ()
            -> Long.toHexString(n) + Integer.toString((int) n, 7) + " " + Long.highestOneBit(n)
            + " " + Integer.reverse((int) n) + " " + Math.floorMod(n, -7) + " "
            + Math.multiplyExact(n, n));
  }
  static void parsing() {
    String text = text("1§23§0§9999999§.§-§+§e§ §f§,§５", 5);
    show("int " + text, () -> Integer.parseInt(text));
    show("long " + text, () -> Long.parseLong(text, 16));
    show("short " + text, () -> Short.valueOf(text));
    show("decode " + text, () -> Integer.decode(text));
    show("parseDouble " + text, () -> Double.parseDouble(text) + " " + Float.parseFloat(text));
    show("BigInteger " + text, () -> new BigInteger(text));
    show("BigDecimal " + text, () -> new BigDecimal(text.replace("e", "x")));
    show("parse " + text,
        () -> NumberFormat.getInstance().parse(text.replace('５', 'E').replace("E9", "E")));
  }
  static void big() {
    BigDecimal a = BigDecimal.valueOf(random.nextLong() >> below(64), below(14) - 3),
               b = BigDecimal.valueOf(below(300) - 40, below(4));
    RoundingMode mode = RoundingMode.values()[below(8)];
    int scale = below(8) - 1;
    String both = a + " " + b + " " + mode + scale;
    show("sums " + both,
        ()
            -> a.add(b) + " " + a.multiply(b).stripTrailingZeros() + " "
            + a.subtract(b).toPlainString() + " " + a.compareTo(b) + " " + a.hashCode() + " "
            + a.doubleValue() + " " + a.intValue() + String.format(" %,.2f", a));
    show("divide " + both, () -> a.divide(b));
    show("scaled " + both, () -> a.divide(b, scale, mode));
    show("context " + both, () -> a.divide(b, new MathContext(scale + 2, mode)));
    show("remainder " + both, () -> a.divideAndRemainder(b));
    show("setScale " + both, () -> a.setScale(scale, mode) + " " + a.movePointLeft(scale));
    double d = number();
    show("exact " + d,
        ()
            -> new BigDecimal(d).setScale(2, BigDecimal.ROUND_HALF_UP).doubleValue() + " "
            + new BigDecimal(d).hashCode());
    BigInteger x = a.unscaledValue().pow(3), y = b.unscaledValue();
    show("integers " + both,
        ()
            -> x.gcd(y) + " " + x.shiftRight(9).xor(y).toString(36) + " " + x.bitLength() + " "
            + x.longValue() + " " + x.divide(y) + " " + x.modPow(BigInteger.TEN, y));
  }
}
