/** HotSpot's own routines are not always correctly rounded, so the last bit may differ here. */
public class Functions extends Probe {
  public static void main(String[] args) {
    repeat(args, () -> {
      double x = (1 + below(100000)) / (double) (1 + below(999)), y = below(60) / 10.0;
      show("log " + x, () -> Math.log(x));
      show("log10 " + x, () -> Math.log10(x));
      show("exp " + x, () -> Math.exp(-x / 50));
      show("pow " + x + " " + y, () -> Math.pow(x, y));
      show("sin " + x, () -> Math.sin(x));
      show("cos " + x, () -> Math.cos(x));
      show("tan " + x, () -> Math.tan(x));
      show("atan2 " + x + " " + y, () -> Math.atan2(x, y));
      show("asin " + x, () -> Math.asin(x % 1) + " " + Math.acos(x % 1));
      show("cbrt " + x, () -> Math.cbrt(x));
      show("hypot " + x + " " + y, () -> Math.hypot(x, y));
      show("tanh " + y, () -> Math.tanh(y));
      show("sinh " + y, () -> Math.sinh(y) + " " + Math.cosh(y));
      show("log1p " + x, () -> Math.log1p(x) + " " + Math.expm1(y));
      show("gaussian", () -> random.nextGaussian());
    });
  }
}
