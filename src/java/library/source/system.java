package java.lang;

public interface Comparable<T> {
  int compareTo(T other);
}

public interface Iterable<T> {
  Iterator<T> iterator();
  default void forEach(Consumer<? super T> action) {
    for (T item : this) action.accept(item);
  }
  default Spliterator<T> spliterator() { return new IterableSpliterator<T>(this); }
}

public final class Math {
  public static final double E = 2.718281828459045;
  public static final double PI = 3.141592653589793;
  private static Random random;
  private Math() {}
  public static native double sqrt(double x);
  public static native double cbrt(double x);
  public static native double exp(double x);
  public static native double expm1(double x);
  public static native double log(double x);
  public static native double log10(double x);
  public static native double log1p(double x);
  public static native double sin(double x);
  public static native double cos(double x);
  public static native double tan(double x);
  public static native double asin(double x);
  public static native double acos(double x);
  public static native double atan(double x);
  public static native double sinh(double x);
  public static native double cosh(double x);
  public static native double tanh(double x);
  public static native double floor(double x);
  public static native double ceil(double x);
  public static native double rint(double x);
  public static native double abs(double x);
  public static native double pow(double a, double b);
  public static native double atan2(double a, double b);
  public static native double hypot(double a, double b);
  public static native double max(double a, double b);
  public static native double min(double a, double b);
  public static native double copySign(double a, double b);
  public static native double IEEEremainder(double a, double b);
  public static int abs(int x) { return x < 0 ? -x : x; }
  public static int max(int a, int b) { return a > b ? a : b; }
  public static int min(int a, int b) { return a < b ? a : b; }
  public static int floorDiv(int a, int b) {
    return a % b != 0 && a < 0 != b < 0 ? a / b - 1 : a / b;
  }
  public static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
  public static int negateExact(int a) { return subtractExact(0, a); }
  public static int incrementExact(int a) { return addExact(a, 1); }
  public static int decrementExact(int a) { return addExact(a, -1); }
  public static int addExact(int a, int b) { return toIntExact((long) a + b); }
  public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
  public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
  public static long abs(long x) { return x < 0 ? -x : x; }
  public static long max(long a, long b) { return a > b ? a : b; }
  public static long min(long a, long b) { return a < b ? a : b; }
  public static long floorDiv(long a, long b) {
    return a % b != 0 && a < 0 != b < 0 ? a / b - 1 : a / b;
  }
  public static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
  public static long negateExact(long a) { return subtractExact(0, a); }
  public static long incrementExact(long a) { return addExact(a, 1); }
  public static long decrementExact(long a) { return addExact(a, -1); }
  public static native long addExact(long a, long b);
  public static native long subtractExact(long a, long b);
  public static native long multiplyExact(long a, long b);
  public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
  public static int toIntExact(long x) {
    if (x != (int) x) throw new ArithmeticException("integer overflow");
    return (int) x;
  }
  public static float abs(float x) { return (float) abs((double) x); }
  public static float max(float a, float b) { return (float) max((double) a, (double) b); }
  public static float min(float a, float b) { return (float) min((double) a, (double) b); }
  public static float copySign(float a, float b) {
    return (float) copySign((double) a, (double) b);
  }
  public static native long round(double x);
  public static int round(float x) { return (int) (double) round((double) x); }
  public static double signum(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
  public static float signum(float x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
  public static double toRadians(double degrees) { return degrees * 0.017453292519943295; }
  public static double toDegrees(double radians) { return radians * 57.29577951308232; }
  public static double random() {
    if (random == null) random = new Random();
    return random.nextDouble();
  }
}

public interface Runnable {
  void run();
}

/**
 * Nothing here touches the real machine: the clock counts its own readings, and the environment is
 * empty.
 */
/** Each JVM has only its main thread. */
public class Thread {
  private static final Thread MAIN = new Thread();
  private Thread() {}
  public static Thread currentThread() { return MAIN; }
  public static void sleep(long millis) throws InterruptedException {
    if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
  }
  public final String getName() { return "main"; }
  public long getId() { return 1; }
  public ClassLoader getContextClassLoader() { return ClassLoader.getSystemClassLoader(); }
  public String toString() { return "Thread[main,5,main]"; }
}

/** A program is only its sources, so it has no resources. */
public abstract class ClassLoader {
  private static final ClassLoader SYSTEM = new ClassLoader() {};
  private ClassLoader() {}
  public static ClassLoader getSystemClassLoader() { return SYSTEM; }
  public java.io.InputStream getResourceAsStream(String name) {
    LocalFiles.host(name).noteResource(name);
    return null;
  }
}

public final class System {
  public static final PrintStream out = new PrintStream(new Console(false));
  public static final PrintStream err = new PrintStream(new Console(true));
  /** 2025-01-01 00:00 UTC. */
  private static final long START = 1735689600000L;
  private static Properties properties;
  private static final class Console extends OutputStream {
    private final boolean isErr;
    Console(boolean isErr) { this.isErr = isErr; }
    public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }
    public void write(byte[] bytes, int offset, int length) {
      print(isErr, Arrays.copyOfRange(bytes, offset, offset + length));
    }
  }
  private System() {}
  private static native void print(boolean isErr, byte[] bytes);
  public static native void exit(int status);
  public static native void arraycopy(
      Object from, int fromIndex, Object to, int toIndex, int length);
  public static int identityHashCode(Object item) {
    return item == null ? 0 : Vm.identityHash(item);
  }
  public static long currentTimeMillis() { return START + Vm.tick(); }
  public static long nanoTime() { return Vm.tick() * 1000000; }
  public static String lineSeparator() { return "\n"; }
  public static void gc() {}
  public static String getenv(String name) {
    Objects.requireNonNull(name);
    return null;
  }
  public static Map<String, String> getenv() { return Collections.emptyMap(); }
  public static Properties getProperties() {
    if (properties == null) {
      properties = new Properties();
      String[] pairs = {"line.separator", "\n", "file.separator", "/", "path.separator", ":",
          "file.encoding", "UTF-8", "os.name", "Linux", "user.dir", "/", "user.name", "student",
          "user.home", "/home/student", "user.language", "en", "user.country", "US",
          "user.timezone", "UTC", "java.io.tmpdir", "/tmp", "java.version", "17"};
      for (int i = 0; i < pairs.length; i += 2) properties.put(pairs[i], pairs[i + 1]);
    }
    return properties;
  }
  private static String checked(String key) {
    if (Objects.requireNonNull(key, "key can't be null").isEmpty())
      throw new IllegalArgumentException("key can't be empty");
    return key;
  }
  public static String getProperty(String key) { return getProperty(key, null); }
  public static String getProperty(String key, String fallback) {
    return getProperties().getProperty(checked(key), fallback);
  }
  public static String setProperty(String key, String value) {
    return (String) getProperties().setProperty(checked(key), value);
  }
  public static String clearProperty(String key) {
    return (String) getProperties().remove(checked(key));
  }
}

package java.util;

public final class Objects {
  private Objects() {}
  public static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
  public static boolean deepEquals(Object a, Object b) {
    return Arrays.deepEquals(new Object[] {a}, new Object[] {b});
  }
  public static int hashCode(Object item) { return item == null ? 0 : item.hashCode(); }
  public static int hash(Object... items) { return Arrays.hashCode(items); }
  public static String toString(Object item) { return String.valueOf(item); }
  public static String toString(Object item, String fallback) {
    return item == null ? fallback : item.toString();
  }
  public static <T> int compare(T a, T b, Comparator<? super T> order) {
    return a == b ? 0 : order.compare(a, b);
  }
  public static boolean isNull(Object item) { return item == null; }
  public static boolean nonNull(Object item) { return item != null; }
  public static <T> T requireNonNull(T item) {
    if (item == null) throw new NullPointerException();
    return item;
  }
  public static <T> T requireNonNull(T item, String message) {
    if (item == null) throw new NullPointerException(message);
    return item;
  }
  public static <T> T requireNonNullElse(T item, T fallback) {
    return item != null ? item : requireNonNull(fallback, "defaultObj");
  }
  public static int checkIndex(int index, int length) {
    if (index < 0 || index >= length)
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    return index;
  }
  public static int checkFromIndexSize(int from, int size, int length) {
    if ((from | size | length) < 0 || size > length - from)
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + from + " + " + size + ") out of bounds for length " + length);
    return from;
  }
}

/** The generator that the JDK's documentation specifies. */
public class Random implements Serializable {
  private static final long MULTIPLIER = 0x5DEECE66DL, MASK = (1L << 48) - 1;
  private long state;
  private double spareGaussian = Double.NaN;
  public Random() { this(Vm.tick() * 0x9E3779B97F4A7C15L >>> 16); }
  public Random(long seed) { state = (seed ^ MULTIPLIER) & MASK; }
  private static native double strictLog(double x);
  public void setSeed(long seed) {
    state = (seed ^ MULTIPLIER) & MASK;
    spareGaussian = Double.NaN;
  }
  protected int next(int bits) {
    state = (state * MULTIPLIER + 11) & MASK;
    return (int) (state >>> (48 - bits));
  }
  public int nextInt() { return next(32); }
  public int nextInt(int bound) {
    if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
    int draw = next(31);
    if ((bound & -bound) == bound) return (int) ((long) bound * draw >> 31);
    while (draw - draw % bound + (bound - 1) < 0) draw = next(31);
    return draw % bound;
  }
  public int nextInt(int origin, int bound) {
    if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
    int span = bound - origin, draw = nextInt();
    if ((span & (span - 1)) == 0) return origin + (draw & (span - 1));
    if (span < 0) {
      while (draw < origin || draw >= bound) draw = nextInt();
      return draw;
    }
    for (draw >>>= 1; draw - draw % span + (span - 1) < 0;) draw = nextInt() >>> 1;
    return origin + draw % span;
  }
  public long nextLong() { return ((long) next(32) << 32) + next(32); }
  public boolean nextBoolean() { return next(1) != 0; }
  public float nextFloat() { return next(24) / (float) (1 << 24); }
  public double nextDouble() { return (((long) next(26) << 27) + next(27)) / (double) (1L << 53); }
  public void nextBytes(byte[] bytes) {
    for (int i = 0, draw = 0; i < bytes.length; i++) {
      draw = i % 4 == 0 ? nextInt() : draw >> 8;
      bytes[i] = (byte) draw;
    }
  }
  public double nextGaussian() {
    double spare = spareGaussian;
    spareGaussian = Double.NaN;
    while (spare != spare) {
      double x = 2 * nextDouble() - 1, y = 2 * nextDouble() - 1, square = x * x + y * y;
      if (square >= 1 || square == 0) continue;
      double scale = Math.sqrt(-2 * strictLog(square) / square);
      spareGaussian = y * scale;
      return x * scale;
    }
    return spare;
  }
  public IntStream ints(int origin, int bound) {
    return IntStream.generate(() -> nextInt(origin, bound));
  }
  public IntStream ints(long count, int origin, int bound) {
    return ints(origin, bound).limit(count);
  }
  public DoubleStream doubles(long count) {
    return DoubleStream.generate(() -> nextDouble()).limit(count);
  }
}

public final class UUID implements Serializable {
  private final long high, low;
  public UUID(long high, long low) {
    this.high = high;
    this.low = low;
  }
  public static UUID randomUUID() {
    Random random = new Random();
    return new UUID(
        random.nextLong() & ~0xf000L | 0x4000L, random.nextLong() >>> 2 | Long.MIN_VALUE);
  }
  public long getMostSignificantBits() { return high; }
  public long getLeastSignificantBits() { return low; }
  public boolean equals(Object other) {
    return other instanceof UUID && high == ((UUID) other).high && low == ((UUID) other).low;
  }
  public int hashCode() { return Long.hashCode(high ^ low); }
  public String toString() {
    return String.format("%08x-%04x-%04x-%04x-%012x", (int) (high >> 32), (short) (high >> 16),
        (short) high, (short) (low >> 48), low & 0xffffffffffffL);
  }
}

package java.util.concurrent;

public class ThreadLocalRandom extends Random {
  private static final ThreadLocalRandom ONLY = new ThreadLocalRandom();
  private ThreadLocalRandom() {}
  public static ThreadLocalRandom current() { return ONLY; }
  public void setSeed(long seed) { throw new UnsupportedOperationException(); }
}

package java.net;

/** The model's one computer. */
public class InetAddress implements Serializable {
  private InetAddress() {}
  public static InetAddress getLocalHost() throws UnknownHostException { return new InetAddress(); }
  public String getHostName() { return "localhost"; }
  public String getHostAddress() { return "127.0.0.1"; }
  public String toString() { return "localhost/127.0.0.1"; }
}

package java.lang.management;

public class ManagementFactory {
  private ManagementFactory() {}
  public static RuntimeMXBean getRuntimeMXBean() { return () -> "1@localhost"; }
}

public interface RuntimeMXBean {
  String getName();
}
