package java.util;

public class Arrays {
  private Arrays() {}
  private static void checkRange(int length, int from, int to) {
    if (from > to)
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    if (from < 0 || to > length) throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
  }
  private static int span(int from, int to) {
    if (from > to) throw new IllegalArgumentException(from + " > " + to);
    return to - from;
  }
  private static String listed(int length, IntFunction<String> part) {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (int i = 0; i < length; i++) text.add(part.apply(i));
    return text.toString();
  }
  static int search(int low, int end, IntUnaryOperator compareWithKey) {
    for (int high = end - 1; low <= high;) {
      int middle = (low + high) >>> 1;
      int sign = compareWithKey.applyAsInt(middle);
      if (sign == 0) return middle;
      if (sign < 0)
        low = middle + 1;
      else
        high = middle - 1;
    }
    return -low - 1;
  }
  public static <T> List<T> asList(T... array) {
    return new View<T>(Objects.requireNonNull(array));
  }
  private static final class View<E> extends AbstractList<E> implements RandomAccess, Serializable {
    private final E[] array;
    View(E[] array) { this.array = array; }
    public int size() { return array.length; }
    public E get(int index) { return array[index]; }
    public E set(int index, E item) {
      E old = array[index];
      array[index] = item;
      return old;
    }
  }
  public static <T> void sort(T[] array, Comparator<? super T> order) {
    sort(array, 0, array.length, order);
  }
  public static <T> void sort(T[] array, int from, int to, Comparator<? super T> order) {
    checkRange(array.length, from, to);
    TimSort.sort(array, from, to, (Comparator<Object>) order);
  }
  public static <T> int binarySearch(T[] array, T key, Comparator<? super T> order) {
    return Collections.binarySearch(new View<T>(array), key, order);
  }
  public static <T> void setAll(T[] array, IntFunction<? extends T> generator) {
    for (int i = 0; i < array.length; i++) array[i] = generator.apply(i);
  }
  public static <T> Stream<T> stream(T[] array) { return stream(array, 0, array.length); }
  public static <T> Stream<T> stream(T[] array, int from, int to) {
    checkRange(array.length, from, to);
    return Stream.<T>indexed(to - from, i -> array[from + (int) i]);
  }
  /** The elements of any array, boxed. Null for what is no array. */
  private static native Object[] elements(Object array);
  public static String deepToString(Object[] array) {
    return deepText(array, new ArrayList<Object>());
  }
  private static String deepText(Object item, List<Object> open) {
    Object[] parts = elements(item);
    if (parts == null) return String.valueOf(item);
    if (open.contains(item)) return "[...]";
    open.add(item);
    String text = listed(parts.length, i -> deepText(parts[i], open));
    open.remove(open.size() - 1);
    return text;
  }
  public static int deepHashCode(Object[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (Object item : array) {
      Object[] parts = elements(item);
      hash = 31 * hash + (parts == null ? Objects.hashCode(item) : deepHashCode(parts));
    }
    return hash;
  }
  public static boolean deepEquals(Object[] a, Object[] b) {
    if (a == b || a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      Object[] x = elements(a[i]), y = elements(b[i]);
      boolean alike = x != null && y != null
          && (a[i] instanceof Object[] && b[i] instanceof Object[]
              || a[i].getClass() == b[i].getClass());
      if (!(alike ? deepEquals(x, y) : Objects.equals(a[i], b[i]))) return false;
    }
    return true;
  }
  public static int[] copyOf(int[] array, int length) {
    int[] copy = new int[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static int[] copyOfRange(int[] array, int from, int to) {
    int[] copy = new int[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(int[] array, int item) { fill(array, 0, array.length, item); }
  public static void fill(int[] array, int from, int to, int item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(int[] a, int[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  public static int hashCode(int[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (int item : array) hash = 31 * hash + Integer.hashCode(item);
    return hash;
  }
  public static String toString(int[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(int[] array) { sort(array, 0, array.length); }
  public static void sort(int[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(int[] array, int from, int to);
  public static int binarySearch(int[] array, int key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(int[] array, int from, int to, int key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Integer.compare(array[i], key));
  }
  public static long[] copyOf(long[] array, int length) {
    long[] copy = new long[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static long[] copyOfRange(long[] array, int from, int to) {
    long[] copy = new long[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(long[] array, long item) { fill(array, 0, array.length, item); }
  public static void fill(long[] array, int from, int to, long item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(long[] a, long[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  public static int hashCode(long[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (long item : array) hash = 31 * hash + Long.hashCode(item);
    return hash;
  }
  public static String toString(long[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(long[] array) { sort(array, 0, array.length); }
  public static void sort(long[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(long[] array, int from, int to);
  public static int binarySearch(long[] array, long key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(long[] array, int from, int to, long key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Long.compare(array[i], key));
  }
  public static double[] copyOf(double[] array, int length) {
    double[] copy = new double[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static double[] copyOfRange(double[] array, int from, int to) {
    double[] copy = new double[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(double[] array, double item) { fill(array, 0, array.length, item); }
  public static void fill(double[] array, int from, int to, double item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(double[] a, double[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (Double.compare(a[i], b[i]) != 0) return false;
    }
    return true;
  }
  public static int hashCode(double[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (double item : array) hash = 31 * hash + Double.hashCode(item);
    return hash;
  }
  public static String toString(double[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(double[] array) { sort(array, 0, array.length); }
  public static void sort(double[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(double[] array, int from, int to);
  public static int binarySearch(double[] array, double key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(double[] array, int from, int to, double key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Double.compare(array[i], key));
  }
  public static float[] copyOf(float[] array, int length) {
    float[] copy = new float[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static float[] copyOfRange(float[] array, int from, int to) {
    float[] copy = new float[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(float[] array, float item) { fill(array, 0, array.length, item); }
  public static void fill(float[] array, int from, int to, float item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(float[] a, float[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (Float.compare(a[i], b[i]) != 0) return false;
    }
    return true;
  }
  public static int hashCode(float[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (float item : array) hash = 31 * hash + Float.hashCode(item);
    return hash;
  }
  public static String toString(float[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(float[] array) { sort(array, 0, array.length); }
  public static void sort(float[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(float[] array, int from, int to);
  public static int binarySearch(float[] array, float key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(float[] array, int from, int to, float key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Float.compare(array[i], key));
  }
  public static short[] copyOf(short[] array, int length) {
    short[] copy = new short[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static short[] copyOfRange(short[] array, int from, int to) {
    short[] copy = new short[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(short[] array, short item) { fill(array, 0, array.length, item); }
  public static void fill(short[] array, int from, int to, short item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(short[] a, short[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  public static int hashCode(short[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (short item : array) hash = 31 * hash + Short.hashCode(item);
    return hash;
  }
  public static String toString(short[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(short[] array) { sort(array, 0, array.length); }
  public static void sort(short[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(short[] array, int from, int to);
  public static int binarySearch(short[] array, short key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(short[] array, int from, int to, short key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Short.compare(array[i], key));
  }
  public static char[] copyOf(char[] array, int length) {
    char[] copy = new char[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static char[] copyOfRange(char[] array, int from, int to) {
    char[] copy = new char[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(char[] array, char item) { fill(array, 0, array.length, item); }
  public static void fill(char[] array, int from, int to, char item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(char[] a, char[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  public static int hashCode(char[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (char item : array) hash = 31 * hash + Character.hashCode(item);
    return hash;
  }
  public static String toString(char[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(char[] array) { sort(array, 0, array.length); }
  public static void sort(char[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(char[] array, int from, int to);
  public static int binarySearch(char[] array, char key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(char[] array, int from, int to, char key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Character.compare(array[i], key));
  }
  public static byte[] copyOf(byte[] array, int length) {
    byte[] copy = new byte[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static byte[] copyOfRange(byte[] array, int from, int to) {
    byte[] copy = new byte[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(byte[] array, byte item) { fill(array, 0, array.length, item); }
  public static void fill(byte[] array, int from, int to, byte item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(byte[] a, byte[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  public static int hashCode(byte[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (byte item : array) hash = 31 * hash + Byte.hashCode(item);
    return hash;
  }
  public static String toString(byte[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(byte[] array) { sort(array, 0, array.length); }
  public static void sort(byte[] array, int from, int to) {
    checkRange(array.length, from, to);
    sortRange(array, from, to);
  }
  private static native void sortRange(byte[] array, int from, int to);
  public static int binarySearch(byte[] array, byte key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(byte[] array, int from, int to, byte key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> Byte.compare(array[i], key));
  }
  public static boolean[] copyOf(boolean[] array, int length) {
    boolean[] copy = new boolean[length];
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static boolean[] copyOfRange(boolean[] array, int from, int to) {
    boolean[] copy = new boolean[span(from, to)];
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(boolean[] array, boolean item) { fill(array, 0, array.length, item); }
  public static void fill(boolean[] array, int from, int to, boolean item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(boolean[] a, boolean[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  public static int hashCode(boolean[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (boolean item : array) hash = 31 * hash + Boolean.hashCode(item);
    return hash;
  }
  public static String toString(boolean[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static <T> T[] copyOf(T[] array, int length) {
    T[] copy = Vm.newArray(array, length);
    System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
    return copy;
  }
  public static <T> T[] copyOfRange(T[] array, int from, int to) {
    T[] copy = Vm.newArray(array, span(from, to));
    System.arraycopy(array, from, copy, 0, Math.min(array.length, to) - from);
    return copy;
  }
  public static void fill(Object[] array, Object item) { fill(array, 0, array.length, item); }
  public static void fill(Object[] array, int from, int to, Object item) {
    checkRange(array.length, from, to);
    while (from < to) array[from++] = item;
  }
  public static boolean equals(Object[] a, Object[] b) {
    if (a == null || b == null || a.length != b.length) return a == b;
    for (int i = 0; i < a.length; i++) {
      if (!Objects.equals(a[i], b[i])) return false;
    }
    return true;
  }
  public static int hashCode(Object[] array) {
    if (array == null) return 0;
    int hash = 1;
    for (Object item : array) hash = 31 * hash + Objects.hashCode(item);
    return hash;
  }
  public static String toString(Object[] array) {
    return array == null ? "null" : listed(array.length, i -> String.valueOf(array[i]));
  }
  public static void sort(Object[] array) { sort(array, 0, array.length); }
  public static void sort(Object[] array, int from, int to) { sort(array, from, to, null); }

  public static int binarySearch(Object[] array, Object key) {
    return binarySearch(array, 0, array.length, key);
  }
  public static int binarySearch(Object[] array, int from, int to, Object key) {
    checkRange(array.length, from, to);
    return search(from, to, i -> ((Comparable<Object>) array[i]).compareTo(key));
  }
  public static IntStream stream(int[] array) { return stream(array, 0, array.length); }
  public static IntStream stream(int[] array, int from, int to) {
    checkRange(array.length, from, to);
    return new IntStream(Stream.<Integer>indexed(to - from, i -> array[from + (int) i]));
  }
  public static void setAll(int[] array, IntUnaryOperator generator) {
    for (int i = 0; i < array.length; i++) array[i] = generator.applyAsInt(i);
  }
  public static LongStream stream(long[] array) { return stream(array, 0, array.length); }
  public static LongStream stream(long[] array, int from, int to) {
    checkRange(array.length, from, to);
    return new LongStream(Stream.<Long>indexed(to - from, i -> array[from + (int) i]));
  }
  public static void setAll(long[] array, IntToLongFunction generator) {
    for (int i = 0; i < array.length; i++) array[i] = generator.applyAsLong(i);
  }
  public static DoubleStream stream(double[] array) { return stream(array, 0, array.length); }
  public static DoubleStream stream(double[] array, int from, int to) {
    checkRange(array.length, from, to);
    return new DoubleStream(Stream.<Double>indexed(to - from, i -> array[from + (int) i]));
  }
  public static void setAll(double[] array, IntToDoubleFunction generator) {
    for (int i = 0; i < array.length; i++) array[i] = generator.applyAsDouble(i);
  }
}
