package java.util.stream;

public interface Collector<T, A, R> {
  Supplier<A> supplier();
  BiConsumer<A, T> accumulator();
  BinaryOperator<A> combiner();
  Function<A, R> finisher();
  static <T, R> Collector<T, R, R> of(
      Supplier<R> supplier, BiConsumer<R, T> accumulator, BinaryOperator<R> combiner) {
    return Collector.<T, R, R>of(supplier, accumulator, combiner, state -> state);
  }
  static <T, A, R> Collector<T, A, R> of(Supplier<A> supplier, BiConsumer<A, T> accumulator,
      BinaryOperator<A> combiner, Function<A, R> finisher) {
    return new Collector<T, A, R>() {
      public Supplier<A> supplier() { return supplier; }
      public BiConsumer<A, T> accumulator() { return accumulator; }
      public BinaryOperator<A> combiner() { return combiner; }
      public Function<A, R> finisher() { return finisher; }
    };
  }
}

public final class Collectors {
  private Collectors() {}
  private static <T, R> Collector<T, ?, R> into(
      Supplier<R> supplier, BiConsumer<R, T> accumulator) {
    return Collector.<T, R>of(supplier, accumulator, null);
  }
  private static <T, R> Collector<T, Object, R> opened(Collector<?, ?, R> collector) {
    return (Collector<T, Object, R>) collector;
  }
  private static <T, R, S> Collector<T, ?, S> then(
      Collector<T, ?, R> collector, Function<R, S> finisher) {
    return Collectors.<T, Object, R, S>collectingAndThen(
        Collectors.<T, R>opened(collector), finisher);
  }
  /** The same collector, with something that stands between each item and its accumulator. */
  private static <T, U, R> Collector<T, ?, R> fed(
      Collector<?, ?, R> collector, BiConsumer<T, Consumer<U>> feeder) {
    Collector<U, Object, R> inner = Collectors.<U, R>opened(collector);
    return Collector.<T, Object, R>of(inner.supplier(),
        (state, item)
            -> feeder.accept(item, part -> inner.accumulator().accept(state, part)),
        null, inner.finisher());
  }
  public static <T, A, R, S> Collector<T, A, S> collectingAndThen(
      Collector<T, A, R> collector, Function<R, S> finisher) {
    return Collector.<T, A, S>of(collector.supplier(), collector.accumulator(), null,
        state -> finisher.apply(collector.finisher().apply(state)));
  }
  public static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> supplier) {
    return Collectors.<T, C>into(supplier, (all, item) -> all.add(item));
  }
  public static <T> Collector<T, ?, List<T>> toList() {
    return Collectors.<T, List<T>>toCollection(() -> new ArrayList<T>());
  }
  public static <T> Collector<T, ?, Set<T>> toSet() {
    return Collectors.<T, Set<T>>toCollection(() -> new HashSet<T>());
  }
  public static <T> Collector<T, ?, List<T>> toUnmodifiableList() {
    return Collectors.<T, List<T>, List<T>>then(Collectors.<T>toList(), all -> List.<T>copyOf(all));
  }
  public static Collector<CharSequence, ?, String> joining() { return joining(""); }
  public static Collector<CharSequence, ?, String> joining(CharSequence delimiter) {
    return joining(delimiter, "", "");
  }
  public static Collector<CharSequence, ?, String> joining(
      CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
    return Collector.<CharSequence, StringJoiner, String>of(
        ()
            -> new StringJoiner(delimiter, prefix, suffix),
        (all, part) -> all.add(part), null, all -> all.toString());
  }
  public static <T, U, A, R> Collector<T, ?, R> mapping(
      Function<? super T, ? extends U> function, Collector<? super U, A, R> next) {
    return Collectors.<T, U, R>fed(next, (item, out) -> out.accept(function.apply(item)));
  }
  public static <T, U, A, R> Collector<T, ?, R> flatMapping(
      Function<? super T, ? extends Stream<? extends U>> function,
      Collector<? super U, A, R> next) {
    return Collectors.<T, U, R>fed(next, (item, out) -> {
      Stream<U> part = (Stream<U>) function.apply(item);
      if (part != null) part.forEach(out);
    });
  }
  public static <T, A, R> Collector<T, ?, R> filtering(
      Predicate<? super T> test, Collector<? super T, A, R> next) {
    return Collectors.<T, T, R>fed(next, (item, out) -> {
      if (test.test(item)) out.accept(item);
    });
  }
  public static <T> Collector<T, ?, Long> counting() {
    return Collectors.<T>summingLong(item -> 1);
  }
  public static <T> Collector<T, ?, Optional<T>> minBy(Comparator<? super T> order) {
    return Collectors.<T>reducing(BinaryOperator.<T>minBy(order));
  }
  public static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<? super T> order) {
    return Collectors.<T>reducing(BinaryOperator.<T>maxBy(order));
  }
  public static <T> Collector<T, ?, T> reducing(T identity, BinaryOperator<T> operator) {
    return Collectors.<T, T>reducing(identity, item -> item, operator);
  }
  public static <T, U> Collector<T, ?, U> reducing(
      U identity, Function<? super T, ? extends U> function, BinaryOperator<U> operator) {
    return Collector.<T, Object[], U>of(()
                                            -> new Object[] {identity},
        (box, item)
            -> box[0] = operator.apply((U) box[0], function.apply(item)),
        null, box -> (U) box[0]);
  }
  public static <T> Collector<T, ?, Optional<T>> reducing(BinaryOperator<T> operator) {
    return Collector.<T, List<T>, Optional<T>>of(()
                                                     -> new ArrayList<T>(),
        (box, item)
            -> box.add(box.isEmpty() ? item : operator.apply(box.remove(0), item)),
        null, box -> Optional.<T>ofNullable(box.isEmpty() ? null : box.get(0)));
  }
  public static <T> Collector<T, ?, IntSummaryStatistics> summarizingInt(
      ToIntFunction<? super T> value) {
    return Collectors.<T, IntSummaryStatistics>into(
        () -> new IntSummaryStatistics(), (all, item) -> all.accept(value.applyAsInt(item)));
  }
  public static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<? super T> value) {
    return Collectors.<T, IntSummaryStatistics, Integer>then(
        Collectors.<T>summarizingInt(value), all -> (int) all.getSum());
  }
  public static <T> Collector<T, ?, Double> averagingInt(ToIntFunction<? super T> value) {
    return Collectors.<T, IntSummaryStatistics, Double>then(
        Collectors.<T>summarizingInt(value), all -> all.getAverage());
  }
  public static <T> Collector<T, ?, LongSummaryStatistics> summarizingLong(
      ToLongFunction<? super T> value) {
    return Collectors.<T, LongSummaryStatistics>into(
        () -> new LongSummaryStatistics(), (all, item) -> all.accept(value.applyAsLong(item)));
  }
  public static <T> Collector<T, ?, Long> summingLong(ToLongFunction<? super T> value) {
    return Collectors.<T, LongSummaryStatistics, Long>then(
        Collectors.<T>summarizingLong(value), all -> all.getSum());
  }
  public static <T> Collector<T, ?, Double> averagingLong(ToLongFunction<? super T> value) {
    return Collectors.<T, LongSummaryStatistics, Double>then(
        Collectors.<T>summarizingLong(value), all -> all.getAverage());
  }
  public static <T> Collector<T, ?, DoubleSummaryStatistics> summarizingDouble(
      ToDoubleFunction<? super T> value) {
    return Collectors.<T, DoubleSummaryStatistics>into(
        () -> new DoubleSummaryStatistics(), (all, item) -> all.accept(value.applyAsDouble(item)));
  }
  public static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<? super T> value) {
    return Collectors.<T, DoubleSummaryStatistics, Double>then(
        Collectors.<T>summarizingDouble(value), all -> all.getSum());
  }
  public static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<? super T> value) {
    return Collectors.<T, DoubleSummaryStatistics, Double>then(
        Collectors.<T>summarizingDouble(value), all -> all.getAverage());
  }

  public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(
      Function<? super T, ? extends K> classifier) {
    return Collectors.<T, K, Object, List<T>>groupingBy(
        classifier, Collectors.<T, List<T>>opened(Collectors.<T>toList()));
  }
  public static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(
      Function<? super T, ? extends K> classifier, Collector<? super T, A, D> next) {
    return Collectors.<T, K, D, A, Map<K, D>>groupingBy(
        classifier, () -> new HashMap<K, D>(), next);
  }
  public static <T, K, D, A, M extends Map<K, D>> Collector<T, ?, M> groupingBy(
      Function<? super T, ? extends K> classifier, Supplier<M> supplier,
      Collector<? super T, A, D> next) {
    Collector<T, Object, D> inner = Collectors.<T, D>opened(next);
    return Collector.<T, Map<Object, Object>, M>of(
        ()
            -> (Map<Object, Object>) (Object) supplier.get(),
        (groups, item)
            -> {
          Object key = classifier.apply(item);
          Objects.requireNonNull(key, "element cannot be mapped to a null key");
          inner.accumulator().accept(
              groups.computeIfAbsent(key, absent -> inner.supplier().get()), item);
        },
        null,
        groups -> {
          groups.replaceAll((key, state) -> inner.finisher().apply(state));
          return (M) (Object) groups;
        });
  }
  public static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(
      Predicate<? super T> test) {
    return Collectors.<T, List<T>, Object>partitioningBy(
        test, Collectors.<T, List<T>>opened(Collectors.<T>toList()));
  }
  public static <T, D, A> Collector<T, ?, Map<Boolean, D>> partitioningBy(
      Predicate<? super T> test, Collector<? super T, A, D> next) {
    Collector<T, Object, D> inner = Collectors.<T, D>opened(next);
    return Collector.<T, Object[], Map<Boolean, D>>of(
        ()
            -> new Object[] {inner.supplier().get(), inner.supplier().get()},
        (sides, item)
            -> inner.accumulator().accept(sides[test.test(item) ? 1 : 0], item),
        null, sides -> {
          Map<Boolean, D> map = new LinkedHashMap<>();
          map.put(false, inner.finisher().apply(sides[0]));
          map.put(true, inner.finisher().apply(sides[1]));
          return Collections.<Boolean, D>unmodifiableMap(map);
        });
  }
  public static <T, K, U> Collector<T, ?, Map<K, U>> toMap(
      Function<? super T, ? extends K> keyOf, Function<? super T, ? extends U> valueOf) {
    return Collectors.<T, Map<K, U>>into(() -> new HashMap<K, U>(), (map, item) -> {
      K key = keyOf.apply(item);
      U value = valueOf.apply(item);
      Objects.requireNonNull(value);
      U old = map.putIfAbsent(key, value);
      if (old != null)
        throw new IllegalStateException(
            "Duplicate key " + key + " (attempted merging values " + old + " and " + value + ")");
    });
  }
  public static <T, K, U> Collector<T, ?, Map<K, U>> toMap(Function<? super T, ? extends K> keyOf,
      Function<? super T, ? extends U> valueOf, BinaryOperator<U> merger) {
    return Collectors.<T, K, U, Map<K, U>>toMap(keyOf, valueOf, merger, () -> new HashMap<K, U>());
  }
  public static <T, K, U, M extends Map<K, U>> Collector<T, ?, M> toMap(
      Function<? super T, ? extends K> keyOf, Function<? super T, ? extends U> valueOf,
      BinaryOperator<U> merger, Supplier<M> supplier) {
    return Collectors.<T, M>into(
        supplier, (map, item) -> map.merge(keyOf.apply(item), valueOf.apply(item), merger));
  }
}
