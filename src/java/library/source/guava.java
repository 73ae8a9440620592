package com.google.common.collect;

public final class Lists {
  private Lists() {}
  public static <E> ArrayList<E> newArrayList() { return new ArrayList<E>(); }
  public static <E> ArrayList<E> newArrayList(E... items) {
    return new ArrayList<E>(Arrays.<E>asList(items));
  }
  public static <E> ArrayList<E> newArrayList(Iterable<? extends E> items) {
    return Lists.<E>newArrayList(items.iterator());
  }
  public static <E> ArrayList<E> newArrayList(Iterator<? extends E> items) {
    ArrayList<E> list = new ArrayList<>();
    while (items.hasNext()) list.add(items.next());
    return list;
  }
  public static <E> ArrayList<E> newArrayListWithCapacity(int capacity) {
    return new ArrayList<E>(capacity);
  }
  public static <E> LinkedList<E> newLinkedList() { return new LinkedList<E>(); }
  public static <E> LinkedList<E> newLinkedList(Iterable<? extends E> items) {
    return new LinkedList<E>(Lists.<E>newArrayList(items));
  }
}

public final class Maps {
  private Maps() {}
  public static <K, V> HashMap<K, V> newHashMap() { return new HashMap<K, V>(); }
  public static <K, V> LinkedHashMap<K, V> newLinkedHashMap() { return new LinkedHashMap<K, V>(); }
  public static <K extends Comparable, V> TreeMap<K, V> newTreeMap() { return new TreeMap<K, V>(); }
}

public final class Sets {
  private Sets() {}
  public static <E> HashSet<E> newHashSet() { return new HashSet<E>(); }
  public static <E> LinkedHashSet<E> newLinkedHashSet() { return new LinkedHashSet<E>(); }
  public static <E extends Comparable> TreeSet<E> newTreeSet() { return new TreeSet<E>(); }
}
