import java.util.Arrays;
import java.util.Random;

/** Seeded inputs, and one line of output for each call. The arguments are a seed and a count. */
public class Probe {
  public interface Call {
    Object get() throws Exception;
  }
  static Random random;
  public static void repeat(String[] args, Runnable round) {
    random = new Random(Long.parseLong(args[0]));
    for (int i = Integer.parseInt(args[1]); i > 0; i--) round.run();
  }
  static int below(int bound) { return random.nextInt(bound); }
  static String pick(String choices) {
    String[] all = choices.split("§", -1);
    return all[below(all.length)];
  }
  static String text(String choices, int most) {
    StringBuilder text = new StringBuilder();
    for (int i = below(most + 1); i > 0; i--) text.append(pick(choices));
    return text.toString();
  }
  static double number() {
    switch (below(7)) {
      case 0: return Double.longBitsToDouble(random.nextLong());
      case 1: return (below(20000) - 5000) / 1000.0;
      case 2: return Double.parseDouble(below(200) * 5 + "e" + (below(50) - 22));
      case 3: return random.nextLong() >> below(64);
      case 4: return Double.longBitsToDouble((long) (below(200) + 950) << 52);
      case 5: return random.nextFloat() * 100;
      default: return below(100000) / (double) (below(999) + 1);
    }
  }
  static void show(String what, Call call) {
    String result;
    try {
      result = Arrays.deepToString(new Object[] {call.get()});
    } catch (NullPointerException | ClassCastException e) {
      result = e.getClass().getName();
    } catch (Exception e) {
      result = e.toString();
    }
    System.out.println((what + " " + result).replace("\n", "\\n").replace("\r", "\\r"));
  }
}
