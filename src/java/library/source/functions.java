package java.util;

public interface Comparator<T> {
  int compare(T a, T b);
  default Comparator<T> reversed() { return (a, b) -> compare(b, a); }
  default Comparator<T> thenComparing(Comparator<? super T> next) {
    return (a, b) -> {
      int sign = compare(a, b);
      return sign != 0 ? sign : next.compare(a, b);
    };
  }
  default<U> Comparator<T> thenComparing(
      Function<? super T, ? extends U> key, Comparator<? super U> order) {
    return thenComparing(Comparator.<T, U>comparing(key, order));
  }
  default<U extends Comparable<? super U>> Comparator<T> thenComparing(
      Function<? super T, ? extends U> key) {
    return thenComparing(Comparator.<T, U>comparing(key));
  }
  default Comparator<T> thenComparingInt(ToIntFunction<? super T> key) {
    return thenComparing(Comparator.<T>comparingInt(key));
  }
  default Comparator<T> thenComparingLong(ToLongFunction<? super T> key) {
    return thenComparing(Comparator.<T>comparingLong(key));
  }
  default Comparator<T> thenComparingDouble(ToDoubleFunction<? super T> key) {
    return thenComparing(Comparator.<T>comparingDouble(key));
  }
  static <T extends Comparable<? super T>> Comparator<T> naturalOrder() {
    return (a, b) -> a.compareTo(b);
  }
  static <T extends Comparable<? super T>> Comparator<T> reverseOrder() {
    return Collections.reverseOrder();
  }
  static <T> Comparator<T> nullsFirst(Comparator<? super T> order) {
    return (a, b)
               -> a == null ? (b == null ? 0 : -1)
        : b == null         ? 1
        : order == null     ? 0
                            : order.compare(a, b);
  }
  static <T> Comparator<T> nullsLast(Comparator<? super T> order) {
    return (a, b)
               -> a == null ? (b == null ? 0 : 1)
        : b == null         ? -1
        : order == null     ? 0
                            : order.compare(a, b);
  }
  static <T, U> Comparator<T> comparing(
      Function<? super T, ? extends U> key, Comparator<? super U> order) {
    return (a, b) -> order.compare(key.apply(a), key.apply(b));
  }
  static <T, U extends Comparable<? super U>> Comparator<T> comparing(
      Function<? super T, ? extends U> key) {
    return (a, b) -> ((Comparable<Object>) key.apply(a)).compareTo(key.apply(b));
  }
  static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
    return (a, b) -> Integer.compare(key.applyAsInt(a), key.applyAsInt(b));
  }
  static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) {
    return (a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b));
  }
  static <T> Comparator<T> comparingDouble(ToDoubleFunction<? super T> key) {
    return (a, b) -> Double.compare(key.applyAsDouble(a), key.applyAsDouble(b));
  }
}

package java.util.concurrent;

public interface Callable<V> {
  V call() throws Exception;
}

package java.util.function;

public interface BiConsumer<T, U> {
  void accept(T a, U b);
  default BiConsumer<T, U> andThen(BiConsumer<? super T, ? super U> after) {
    return (a, b) -> {
      accept(a, b);
      after.accept(a, b);
    };
  }
}

public interface BiFunction<T, U, R> {
  R apply(T a, U b);
  default<V> BiFunction<T, U, V> andThen(Function<? super R, ? extends V> after) {
    return (a, b) -> after.apply(apply(a, b));
  }
}

public interface BiPredicate<T, U> {
  boolean test(T a, U b);
  default BiPredicate<T, U> and(BiPredicate<? super T, ? super U> other) {
    return (a, b) -> test(a, b) && other.test(a, b);
  }
  default BiPredicate<T, U> or(BiPredicate<? super T, ? super U> other) {
    return (a, b) -> test(a, b) || other.test(a, b);
  }
  default BiPredicate<T, U> negate() { return (a, b) -> !test(a, b); }
}

public interface BinaryOperator<T> extends BiFunction<T, T, T> {
  static <T> BinaryOperator<T> minBy(Comparator<? super T> order) {
    return (a, b) -> order.compare(a, b) <= 0 ? a : b;
  }
  static <T> BinaryOperator<T> maxBy(Comparator<? super T> order) {
    return (a, b) -> order.compare(a, b) >= 0 ? a : b;
  }
}

public interface BooleanSupplier {
  boolean getAsBoolean();
}

public interface Consumer<T> {
  void accept(T item);
  default Consumer<T> andThen(Consumer<? super T> after) {
    return (item) -> {
      accept(item);
      after.accept(item);
    };
  }
}

public interface DoubleBinaryOperator {
  double applyAsDouble(double a, double b);
}

public interface DoubleConsumer {
  void accept(double item);
  default DoubleConsumer andThen(DoubleConsumer after) {
    return (item) -> {
      accept(item);
      after.accept(item);
    };
  }
}

public interface DoubleFunction<R> {
  R apply(double item);
}

public interface DoublePredicate {
  boolean test(double item);
  default DoublePredicate and(DoublePredicate other) {
    return (item) -> test(item) && other.test(item);
  }
  default DoublePredicate or(DoublePredicate other) {
    return (item) -> test(item) || other.test(item);
  }
  default DoublePredicate negate() { return (item) -> !test(item); }
}

public interface DoubleSupplier {
  double getAsDouble();
}

public interface DoubleToIntFunction {
  int applyAsInt(double item);
}

public interface DoubleToLongFunction {
  long applyAsLong(double item);
}

public interface DoubleUnaryOperator {
  double applyAsDouble(double item);
  default DoubleUnaryOperator compose(DoubleUnaryOperator before) { return before.andThen(this); }
  default DoubleUnaryOperator andThen(DoubleUnaryOperator after) {
    return item -> after.applyAsDouble(applyAsDouble(item));
  }
  static DoubleUnaryOperator identity() { return item -> item; }
}

public interface Function<T, R> {
  R apply(T item);
  default<V> Function<V, R> compose(Function<? super V, ? extends T> before) {
    return item -> apply(before.apply(item));
  }
  default<V> Function<T, V> andThen(Function<? super R, ? extends V> after) {
    return item -> after.apply(apply(item));
  }
  static <T> Function<T, T> identity() { return item -> item; }
}

public interface IntBinaryOperator {
  int applyAsInt(int a, int b);
}

public interface IntConsumer {
  void accept(int item);
  default IntConsumer andThen(IntConsumer after) {
    return (item) -> {
      accept(item);
      after.accept(item);
    };
  }
}

public interface IntFunction<R> {
  R apply(int item);
}

public interface IntPredicate {
  boolean test(int item);
  default IntPredicate and(IntPredicate other) { return (item) -> test(item) && other.test(item); }
  default IntPredicate or(IntPredicate other) { return (item) -> test(item) || other.test(item); }
  default IntPredicate negate() { return (item) -> !test(item); }
}

public interface IntSupplier {
  int getAsInt();
}

public interface IntToDoubleFunction {
  double applyAsDouble(int item);
}

public interface IntToLongFunction {
  long applyAsLong(int item);
}

public interface IntUnaryOperator {
  int applyAsInt(int item);
  default IntUnaryOperator compose(IntUnaryOperator before) { return before.andThen(this); }
  default IntUnaryOperator andThen(IntUnaryOperator after) {
    return item -> after.applyAsInt(applyAsInt(item));
  }
  static IntUnaryOperator identity() { return item -> item; }
}

public interface LongBinaryOperator {
  long applyAsLong(long a, long b);
}

public interface LongConsumer {
  void accept(long item);
  default LongConsumer andThen(LongConsumer after) {
    return (item) -> {
      accept(item);
      after.accept(item);
    };
  }
}

public interface LongFunction<R> {
  R apply(long item);
}

public interface LongPredicate {
  boolean test(long item);
  default LongPredicate and(LongPredicate other) {
    return (item) -> test(item) && other.test(item);
  }
  default LongPredicate or(LongPredicate other) { return (item) -> test(item) || other.test(item); }
  default LongPredicate negate() { return (item) -> !test(item); }
}

public interface LongSupplier {
  long getAsLong();
}

public interface LongToDoubleFunction {
  double applyAsDouble(long item);
}

public interface LongToIntFunction {
  int applyAsInt(long item);
}

public interface LongUnaryOperator {
  long applyAsLong(long item);
  default LongUnaryOperator compose(LongUnaryOperator before) { return before.andThen(this); }
  default LongUnaryOperator andThen(LongUnaryOperator after) {
    return item -> after.applyAsLong(applyAsLong(item));
  }
  static LongUnaryOperator identity() { return item -> item; }
}

public interface ObjDoubleConsumer<T> {
  void accept(T a, double b);
}

public interface ObjIntConsumer<T> {
  void accept(T a, int b);
}

public interface ObjLongConsumer<T> {
  void accept(T a, long b);
}

public interface Predicate<T> {
  boolean test(T item);
  default Predicate<T> and(Predicate<? super T> other) {
    return (item) -> test(item) && other.test(item);
  }
  default Predicate<T> or(Predicate<? super T> other) {
    return (item) -> test(item) || other.test(item);
  }
  default Predicate<T> negate() { return (item) -> !test(item); }
  static <T> Predicate<T> isEqual(Object wanted) { return item -> Objects.equals(wanted, item); }
  static <T> Predicate<T> not(Predicate<? super T> other) { return item -> !other.test(item); }
}

public interface Supplier<T> {
  T get();
}

public interface ToDoubleBiFunction<T, U> {
  double applyAsDouble(T a, U b);
}

public interface ToDoubleFunction<T> {
  double applyAsDouble(T item);
}

public interface ToIntBiFunction<T, U> {
  int applyAsInt(T a, U b);
}

public interface ToIntFunction<T> {
  int applyAsInt(T item);
}

public interface ToLongBiFunction<T, U> {
  long applyAsLong(T a, U b);
}

public interface ToLongFunction<T> {
  long applyAsLong(T item);
}

public interface UnaryOperator<T> extends Function<T, T> {
  static <T> UnaryOperator<T> identity() { return item -> item; }
}
