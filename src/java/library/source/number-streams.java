package java.util.stream;

public final class DoubleStream implements AutoCloseable {
  private final Stream<Double> items;
  DoubleStream(Stream<Double> items) { this.items = items; }
  public static DoubleStream of(double... values) { return Arrays.stream(values); }
  public static DoubleStream empty() { return of(); }
  public static DoubleStream generate(DoubleSupplier supplier) {
    return new DoubleStream(Stream.<Double>generate(() -> supplier.getAsDouble()));
  }
  public static DoubleStream iterate(double seed, DoubleUnaryOperator next) {
    return new DoubleStream(Stream.<Double>iterate(seed, item -> next.applyAsDouble(item)));
  }
  public static DoubleStream iterate(
      double seed, DoublePredicate goesOn, DoubleUnaryOperator next) {
    return iterate(seed, next).takeWhile(goesOn);
  }
  public static DoubleStream concat(DoubleStream a, DoubleStream b) {
    return new DoubleStream(Stream.<Double>concat(a.items, b.items));
  }
  public DoubleStream filter(DoublePredicate test) {
    return new DoubleStream(items.filter(item -> test.test(item)));
  }
  public DoubleStream takeWhile(DoublePredicate test) {
    return new DoubleStream(items.takeWhile(item -> test.test(item)));
  }
  public DoubleStream dropWhile(DoublePredicate test) {
    return new DoubleStream(items.dropWhile(item -> test.test(item)));
  }
  public boolean anyMatch(DoublePredicate test) { return items.anyMatch(item -> test.test(item)); }
  public boolean allMatch(DoublePredicate test) { return items.allMatch(item -> test.test(item)); }
  public boolean noneMatch(DoublePredicate test) {
    return items.noneMatch(item -> test.test(item));
  }

  public DoubleStream map(DoubleUnaryOperator function) {
    return new DoubleStream(items.<Double>map(item -> function.applyAsDouble(item)));
  }
  public <U> Stream<U> mapToObj(DoubleFunction<? extends U> function) {
    return items.<U>map(item -> function.apply(item));
  }
  public DoubleStream flatMap(DoubleFunction<? extends DoubleStream> function) {
    return items.flatMapToDouble(item -> function.apply(item));
  }
  public IntStream mapToInt(DoubleToIntFunction function) {
    return new IntStream(items.<Integer>map(item -> function.applyAsInt(item)));
  }
  public LongStream mapToLong(DoubleToLongFunction function) {
    return new LongStream(items.<Long>map(item -> function.applyAsLong(item)));
  }
  public Stream<Double> boxed() { return items; }
  public DoubleStream distinct() { return new DoubleStream(items.distinct()); }
  public DoubleStream sorted() { return new DoubleStream(items.sorted()); }
  public DoubleStream limit(long count) { return new DoubleStream(items.limit(count)); }
  public DoubleStream skip(long count) { return new DoubleStream(items.skip(count)); }
  public DoubleStream peek(DoubleConsumer action) {
    return new DoubleStream(items.peek(item -> action.accept(item)));
  }
  public void forEach(DoubleConsumer action) { items.forEach(item -> action.accept(item)); }
  public void forEachOrdered(DoubleConsumer action) { forEach(action); }
  public double[] toArray() {
    Object[] all = items.toArray();
    double[] array = new double[all.length];
    for (int i = 0; i < all.length; i++) array[i] = (Double) all[i];
    return array;
  }
  public double reduce(double identity, DoubleBinaryOperator operator) {
    return items.reduce(identity, (a, b) -> operator.applyAsDouble(a, b));
  }
  public OptionalDouble reduce(DoubleBinaryOperator operator) {
    return new OptionalDouble(items.reduce((a, b) -> operator.applyAsDouble(a, b)));
  }
  public <R> R collect(
      Supplier<R> supplier, ObjDoubleConsumer<R> accumulator, BiConsumer<R, R> combiner) {
    R result = supplier.get();
    forEach(item -> accumulator.accept(result, item));
    return result;
  }
  public DoubleSummaryStatistics summaryStatistics() {
    DoubleSummaryStatistics statistics = new DoubleSummaryStatistics();
    forEach(statistics);
    return statistics;
  }
  public double sum() { return summaryStatistics().getSum(); }
  public long count() { return items.count(); }
  public OptionalDouble min() { return reduce((a, b) -> Math.min(a, b)); }
  public OptionalDouble max() { return reduce((a, b) -> Math.max(a, b)); }
  public OptionalDouble average() {
    DoubleSummaryStatistics statistics = summaryStatistics();
    return statistics.getCount() == 0 ? OptionalDouble.empty()
                                      : OptionalDouble.of(statistics.getAverage());
  }
  public OptionalDouble findFirst() { return new OptionalDouble(items.findFirst()); }
  public OptionalDouble findAny() { return findFirst(); }
  public void close() {}
}

public final class IntStream implements AutoCloseable {
  private final Stream<Integer> items;
  IntStream(Stream<Integer> items) { this.items = items; }
  public static IntStream of(int... values) { return Arrays.stream(values); }
  public static IntStream empty() { return of(); }
  public static IntStream generate(IntSupplier supplier) {
    return new IntStream(Stream.<Integer>generate(() -> supplier.getAsInt()));
  }
  public static IntStream iterate(int seed, IntUnaryOperator next) {
    return new IntStream(Stream.<Integer>iterate(seed, item -> next.applyAsInt(item)));
  }
  public static IntStream iterate(int seed, IntPredicate goesOn, IntUnaryOperator next) {
    return iterate(seed, next).takeWhile(goesOn);
  }
  public static IntStream concat(IntStream a, IntStream b) {
    return new IntStream(Stream.<Integer>concat(a.items, b.items));
  }
  public IntStream filter(IntPredicate test) {
    return new IntStream(items.filter(item -> test.test(item)));
  }
  public IntStream takeWhile(IntPredicate test) {
    return new IntStream(items.takeWhile(item -> test.test(item)));
  }
  public IntStream dropWhile(IntPredicate test) {
    return new IntStream(items.dropWhile(item -> test.test(item)));
  }
  public boolean anyMatch(IntPredicate test) { return items.anyMatch(item -> test.test(item)); }
  public boolean allMatch(IntPredicate test) { return items.allMatch(item -> test.test(item)); }
  public boolean noneMatch(IntPredicate test) { return items.noneMatch(item -> test.test(item)); }

  public IntStream map(IntUnaryOperator function) {
    return new IntStream(items.<Integer>map(item -> function.applyAsInt(item)));
  }
  public <U> Stream<U> mapToObj(IntFunction<? extends U> function) {
    return items.<U>map(item -> function.apply(item));
  }
  public IntStream flatMap(IntFunction<? extends IntStream> function) {
    return items.flatMapToInt(item -> function.apply(item));
  }
  public LongStream mapToLong(IntToLongFunction function) {
    return new LongStream(items.<Long>map(item -> function.applyAsLong(item)));
  }
  public DoubleStream mapToDouble(IntToDoubleFunction function) {
    return new DoubleStream(items.<Double>map(item -> function.applyAsDouble(item)));
  }
  public static IntStream range(int from, int to) {
    return new IntStream(
        Stream.<Integer>indexed(from < to ? (long) to - from : 0, i -> (int) (from + i)));
  }
  public static IntStream rangeClosed(int from, int to) {
    return new IntStream(
        Stream.<Integer>indexed(from <= to ? 1L + to - from : 0, i -> (int) (from + i)));
  }
  public DoubleStream asDoubleStream() { return mapToDouble(item -> item); }
  public LongStream asLongStream() { return mapToLong(item -> item); }
  public Stream<Integer> boxed() { return items; }
  public IntStream distinct() { return new IntStream(items.distinct()); }
  public IntStream sorted() { return new IntStream(items.sorted()); }
  public IntStream limit(long count) { return new IntStream(items.limit(count)); }
  public IntStream skip(long count) { return new IntStream(items.skip(count)); }
  public IntStream peek(IntConsumer action) {
    return new IntStream(items.peek(item -> action.accept(item)));
  }
  public void forEach(IntConsumer action) { items.forEach(item -> action.accept(item)); }
  public void forEachOrdered(IntConsumer action) { forEach(action); }
  public int[] toArray() {
    Object[] all = items.toArray();
    int[] array = new int[all.length];
    for (int i = 0; i < all.length; i++) array[i] = (Integer) all[i];
    return array;
  }
  public int reduce(int identity, IntBinaryOperator operator) {
    return items.reduce(identity, (a, b) -> operator.applyAsInt(a, b));
  }
  public OptionalInt reduce(IntBinaryOperator operator) {
    return new OptionalInt(items.reduce((a, b) -> operator.applyAsInt(a, b)));
  }
  public <R> R collect(
      Supplier<R> supplier, ObjIntConsumer<R> accumulator, BiConsumer<R, R> combiner) {
    R result = supplier.get();
    forEach(item -> accumulator.accept(result, item));
    return result;
  }
  public IntSummaryStatistics summaryStatistics() {
    IntSummaryStatistics statistics = new IntSummaryStatistics();
    forEach(statistics);
    return statistics;
  }
  public int sum() { return (int) summaryStatistics().getSum(); }
  public long count() { return items.count(); }
  public OptionalInt min() { return reduce((a, b) -> Math.min(a, b)); }
  public OptionalInt max() { return reduce((a, b) -> Math.max(a, b)); }
  public OptionalDouble average() {
    IntSummaryStatistics statistics = summaryStatistics();
    return statistics.getCount() == 0 ? OptionalDouble.empty()
                                      : OptionalDouble.of(statistics.getAverage());
  }
  public OptionalInt findFirst() { return new OptionalInt(items.findFirst()); }
  public OptionalInt findAny() { return findFirst(); }
  public void close() {}
}

public final class LongStream implements AutoCloseable {
  private final Stream<Long> items;
  LongStream(Stream<Long> items) { this.items = items; }
  public static LongStream of(long... values) { return Arrays.stream(values); }
  public static LongStream empty() { return of(); }
  public static LongStream generate(LongSupplier supplier) {
    return new LongStream(Stream.<Long>generate(() -> supplier.getAsLong()));
  }
  public static LongStream iterate(long seed, LongUnaryOperator next) {
    return new LongStream(Stream.<Long>iterate(seed, item -> next.applyAsLong(item)));
  }
  public static LongStream iterate(long seed, LongPredicate goesOn, LongUnaryOperator next) {
    return iterate(seed, next).takeWhile(goesOn);
  }
  public static LongStream concat(LongStream a, LongStream b) {
    return new LongStream(Stream.<Long>concat(a.items, b.items));
  }
  public LongStream filter(LongPredicate test) {
    return new LongStream(items.filter(item -> test.test(item)));
  }
  public LongStream takeWhile(LongPredicate test) {
    return new LongStream(items.takeWhile(item -> test.test(item)));
  }
  public LongStream dropWhile(LongPredicate test) {
    return new LongStream(items.dropWhile(item -> test.test(item)));
  }
  public boolean anyMatch(LongPredicate test) { return items.anyMatch(item -> test.test(item)); }
  public boolean allMatch(LongPredicate test) { return items.allMatch(item -> test.test(item)); }
  public boolean noneMatch(LongPredicate test) { return items.noneMatch(item -> test.test(item)); }

  public LongStream map(LongUnaryOperator function) {
    return new LongStream(items.<Long>map(item -> function.applyAsLong(item)));
  }
  public <U> Stream<U> mapToObj(LongFunction<? extends U> function) {
    return items.<U>map(item -> function.apply(item));
  }
  public LongStream flatMap(LongFunction<? extends LongStream> function) {
    return items.flatMapToLong(item -> function.apply(item));
  }
  public IntStream mapToInt(LongToIntFunction function) {
    return new IntStream(items.<Integer>map(item -> function.applyAsInt(item)));
  }
  public DoubleStream mapToDouble(LongToDoubleFunction function) {
    return new DoubleStream(items.<Double>map(item -> function.applyAsDouble(item)));
  }
  public static LongStream range(long from, long to) {
    return new LongStream(Stream.<Long>indexed(from < to ? to - from : 0, i -> from + i));
  }
  public static LongStream rangeClosed(long from, long to) {
    return new LongStream(Stream.<Long>indexed(from <= to ? 1L + to - from : 0, i -> from + i));
  }
  public DoubleStream asDoubleStream() { return mapToDouble(item -> item); }
  public Stream<Long> boxed() { return items; }
  public LongStream distinct() { return new LongStream(items.distinct()); }
  public LongStream sorted() { return new LongStream(items.sorted()); }
  public LongStream limit(long count) { return new LongStream(items.limit(count)); }
  public LongStream skip(long count) { return new LongStream(items.skip(count)); }
  public LongStream peek(LongConsumer action) {
    return new LongStream(items.peek(item -> action.accept(item)));
  }
  public void forEach(LongConsumer action) { items.forEach(item -> action.accept(item)); }
  public void forEachOrdered(LongConsumer action) { forEach(action); }
  public long[] toArray() {
    Object[] all = items.toArray();
    long[] array = new long[all.length];
    for (int i = 0; i < all.length; i++) array[i] = (Long) all[i];
    return array;
  }
  public long reduce(long identity, LongBinaryOperator operator) {
    return items.reduce(identity, (a, b) -> operator.applyAsLong(a, b));
  }
  public OptionalLong reduce(LongBinaryOperator operator) {
    return new OptionalLong(items.reduce((a, b) -> operator.applyAsLong(a, b)));
  }
  public <R> R collect(
      Supplier<R> supplier, ObjLongConsumer<R> accumulator, BiConsumer<R, R> combiner) {
    R result = supplier.get();
    forEach(item -> accumulator.accept(result, item));
    return result;
  }
  public LongSummaryStatistics summaryStatistics() {
    LongSummaryStatistics statistics = new LongSummaryStatistics();
    forEach(statistics);
    return statistics;
  }
  public long sum() { return summaryStatistics().getSum(); }
  public long count() { return items.count(); }
  public OptionalLong min() { return reduce((a, b) -> Math.min(a, b)); }
  public OptionalLong max() { return reduce((a, b) -> Math.max(a, b)); }
  public OptionalDouble average() {
    LongSummaryStatistics statistics = summaryStatistics();
    return statistics.getCount() == 0 ? OptionalDouble.empty()
                                      : OptionalDouble.of(statistics.getAverage());
  }
  public OptionalLong findFirst() { return new OptionalLong(items.findFirst()); }
  public OptionalLong findAny() { return findFirst(); }
  public void close() {}
}
