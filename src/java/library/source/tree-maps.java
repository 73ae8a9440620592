package java.util;

/** The textbook tree. Its shape shows in the order of a HashMap's crowded buckets. */
final class RedBlackTree<K, V> {
  static final class Node<K, V> extends MapEntry<K, V> {
    Node<K, V> left, right, parent;
    boolean red = true;
    Node<K, V> child(boolean onRight) { return onRight ? right : left; }
    /** The next node in ascending or in descending order. */
    Node<K, V> step(boolean up) {
      Node<K, V> below = up ? right : left;
      if (below != null) return below.end(!up);
      Node<K, V> node = this;
      while (node.parent != null && node == (up ? node.parent.right : node.parent.left))
        node = node.parent;
      return node.parent;
    }
    Node<K, V> end(boolean onRight) {
      Node<K, V> node = this;
      for (Node<K, V> next = this; next != null; next = onRight ? node.right : node.left)
        node = next;
      return node;
    }
  }
  Node<K, V> root;
  int size;
  int changes;
  Node<K, V> end(boolean onRight) { return root == null ? null : root.end(onRight); }
  private static boolean isRed(Node<?, ?> node) { return node != null && node.red; }
  private void link(Node<K, V> parent, boolean onRight, Node<K, V> child) {
    if (parent == null)
      root = child;
    else if (onRight)
      parent.right = child;
    else
      parent.left = child;
    if (child != null) child.parent = parent;
  }
  private void replace(Node<K, V> old, Node<K, V> node) {
    link(old.parent, old.parent != null && old.parent.right == old, node);
  }
  /** Moves a node down to one side, and its other child up. */
  private void rotate(Node<K, V> node, boolean toRight) {
    Node<K, V> rising = node.child(!toRight);
    link(node, !toRight, rising.child(toRight));
    replace(node, rising);
    link(rising, toRight, node);
  }
  void insert(Node<K, V> under, boolean onRight, K key, V value) {
    Node<K, V> node = new Node<>();
    node.key = key;
    node.value = value;
    link(under, onRight, node);
    size++;
    changes++;
    while (isRed(node.parent) && node.parent.parent != null) {
      Node<K, V> parent = node.parent;
      Node<K, V> top = parent.parent;
      boolean side = top.right == parent;
      Node<K, V> uncle = top.child(!side);
      top.red = true;
      if (isRed(uncle)) {
        parent.red = false;
        uncle.red = false;
        node = top;
        continue;
      }
      if (node == parent.child(!side)) {
        rotate(parent, side);
        parent = node;
      }
      parent.red = false;
      rotate(top, !side);
      break;
    }
    root.red = false;
  }
  /** A node with two children stays, and takes over its successor's key and value. */
  void delete(Node<K, V> node) {
    size--;
    changes++;
    if (node.left != null && node.right != null) {
      Node<K, V> next = node.step(true);
      node.key = next.key;
      node.value = next.value;
      node = next;
    }
    Node<K, V> child = node.left != null ? node.left : node.right;
    if (child != null) {
      replace(node, child);
      child.red = false;
      return;
    }
    if (!node.red) restoreBlackHeight(node);
    replace(node, null);
  }
  private void restoreBlackHeight(Node<K, V> node) {
    while (node != root && !node.red) {
      Node<K, V> parent = node.parent;
      boolean side = parent.right == node;
      Node<K, V> sibling = parent.child(!side);
      if (sibling.red) {
        sibling.red = false;
        parent.red = true;
        rotate(parent, side);
        sibling = parent.child(!side);
      }
      if (!isRed(sibling.left) && !isRed(sibling.right)) {
        sibling.red = true;
        node = parent;
        continue;
      }
      if (!isRed(sibling.child(!side))) {
        sibling.child(side).red = false;
        sibling.red = true;
        rotate(sibling, !side);
        sibling = parent.child(!side);
      }
      sibling.red = parent.red;
      parent.red = false;
      sibling.child(!side).red = false;
      rotate(parent, side);
      node = root;
    }
    node.red = false;
  }
}

/** The keys of a sorted map. Only those of a TreeSet's own map can be added to. */
class TreeKeys<E> extends AbstractSet<E> implements NavigableSet<E> {
  final NavigableMap<E, Object> map;
  private final boolean growable;
  TreeKeys(NavigableMap<E, Object> map, boolean growable) {
    this.map = map;
    this.growable = growable;
  }
  private NavigableSet<E> view(NavigableMap<E, Object> part) {
    return new TreeKeys<E>(part, growable);
  }
  private E key(Map.Entry<E, Object> entry) { return entry == null ? null : entry.getKey(); }
  public int size() { return map.size(); }
  public boolean isEmpty() { return map.isEmpty(); }
  public boolean contains(Object item) { return map.containsKey(item); }
  public boolean add(E item) {
    if (!growable) throw new UnsupportedOperationException();
    return map.put(item, "") == null;
  }
  public boolean remove(Object item) {
    if (!contains(item)) return false;
    map.remove(item);
    return true;
  }
  public void clear() { map.clear(); }
  public Iterator<E> iterator() { return new MapViews.Part<E, E, Object>(map, true); }
  public Iterator<E> descendingIterator() { return descendingSet().iterator(); }
  public Comparator<? super E> comparator() { return map.comparator(); }
  public E first() { return map.firstKey(); }
  public E last() { return map.lastKey(); }
  public E lower(E item) { return map.lowerKey(item); }
  public E floor(E item) { return map.floorKey(item); }
  public E ceiling(E item) { return map.ceilingKey(item); }
  public E higher(E item) { return map.higherKey(item); }
  public E pollFirst() { return key(map.pollFirstEntry()); }
  public E pollLast() { return key(map.pollLastEntry()); }
  public NavigableSet<E> descendingSet() { return view(map.descendingMap()); }
  public NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo) {
    return view(map.subMap(from, withFrom, to, withTo));
  }
  public NavigableSet<E> headSet(E to, boolean inclusive) {
    return view(map.headMap(to, inclusive));
  }
  public NavigableSet<E> tailSet(E from, boolean inclusive) {
    return view(map.tailMap(from, inclusive));
  }
  public SortedSet<E> subSet(E from, E to) { return subSet(from, true, to, false); }
  public SortedSet<E> headSet(E to) { return headSet(to, false); }
  public SortedSet<E> tailSet(E from) { return tailSet(from, true); }
}

public class TreeMap<K, V>
    extends TreeRange<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
  public TreeMap() { super(new RedBlackTree<K, V>(), null); }
  public TreeMap(Comparator<? super K> order) { super(new RedBlackTree<K, V>(), order); }
  public TreeMap(Map<? extends K, ? extends V> other) {
    this();
    putAll(other);
  }
  public TreeMap(SortedMap<K, ? extends V> other) {
    super(new RedBlackTree<K, V>(), other.comparator());
    appendAll((Map<K, V>) other);
  }
  public Object clone() { return new TreeMap<K, V>((SortedMap<K, V>) this); }
}

/** A range of a tree, in either direction. A TreeMap is the range without bounds. */
class TreeRange<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
  private static final class Bound {
    final Object key;
    final boolean inclusive;
    Bound(Object key, boolean inclusive) {
      this.key = key;
      this.inclusive = inclusive;
    }
  }
  private final RedBlackTree<K, V> tree;
  private final Comparator<? super K> order;
  private Bound low, high;
  private boolean ascending = true;
  TreeRange(RedBlackTree<K, V> tree, Comparator<? super K> order) {
    this.tree = tree;
    this.order = order;
  }
  private int compare(Object a, Object b) {
    return order == null ? ((Comparable<Object>) a).compareTo(b) : order.compare((K) a, (K) b);
  }
  private boolean isBeyond(Object key, boolean up, boolean closed) {
    Bound bound = up ? high : low;
    if (bound == null) return false;
    int sign = compare(key, bound.key);
    return sign == 0 ? !bound.inclusive && !closed : sign > 0 == up;
  }
  private boolean isInside(Object key, boolean closed) {
    return low == null && high == null
        || !isBeyond(key, false, closed) && !isBeyond(key, true, closed);
  }
  private RedBlackTree.Node<K, V> find(Object key) {
    if (order == null) {
      Comparable<?> mustBeComparable = (Comparable<?>) Objects.requireNonNull(key);
    }
    RedBlackTree.Node<K, V> node = isInside(key, false) ? tree.root : null;
    while (node != null) {
      int sign = compare(key, node.key);
      if (sign == 0) break;
      node = sign > 0 ? node.right : node.left;
    }
    return node;
  }
  /** The nearest node above or below a key, if it is not past the bound on that side. */
  private RedBlackTree.Node<K, V> seek(Object key, boolean up, boolean inclusive) {
    RedBlackTree.Node<K, V> best = null;
    for (RedBlackTree.Node<K, V> node = tree.root; node != null;) {
      int sign = compare(key, node.key);
      if (sign == 0 && inclusive) return unlessBeyond(node, up);
      boolean fits = up ? sign < 0 : sign > 0;
      if (fits) best = node;
      node = node.child(fits != up);
    }
    return unlessBeyond(best, up);
  }
  private RedBlackTree.Node<K, V> unlessBeyond(RedBlackTree.Node<K, V> node, boolean up) {
    return node == null || isBeyond(node.key, up, false) ? null : node;
  }
  private RedBlackTree.Node<K, V> end(boolean first) {
    boolean up = first == ascending;
    Bound start = up ? low : high;
    return start == null ? unlessBeyond(tree.end(!up), up) : seek(start.key, up, start.inclusive);
  }
  private RedBlackTree.Node<K, V> near(Object key, boolean later, boolean inclusive) {
    boolean up = later == ascending;
    return isBeyond(key, !up, false) ? end(later) : seek(key, up, inclusive);
  }
  private Map.Entry<K, V> snapshot(RedBlackTree.Node<K, V> node) {
    return node == null ? null : new AbstractMap.SimpleImmutableEntry<K, V>(node.key, node.value);
  }
  private K keyOrNull(RedBlackTree.Node<K, V> node) { return node == null ? null : node.key; }
  private K key(RedBlackTree.Node<K, V> node) {
    if (node == null) throw new NoSuchElementException();
    return node.key;
  }
  private Map.Entry<K, V> take(RedBlackTree.Node<K, V> node) {
    Map.Entry<K, V> entry = snapshot(node);
    if (node != null) tree.delete(node);
    return entry;
  }
  /** Copies entries that are already in order, without comparing them. */
  final void appendAll(Map<K, V> sorted) {
    for (Map.Entry<K, V> entry : sorted.entrySet()) append(entry.getKey(), entry.getValue());
  }
  final void append(K key, V value) { tree.insert(tree.end(true), true, key, value); }
  final boolean takesInOrder(Comparator<?> other) {
    return tree.size == 0 && low == null && high == null && ascending
        && Objects.equals(order, other);
  }
  public int size() {
    if (low == null && high == null) return tree.size;
    int count = 0;
    for (Iterator<?> entries = new Cursor(); entries.hasNext(); entries.next()) count++;
    return count;
  }
  public boolean isEmpty() { return tree.size == 0 || end(true) == null; }
  public boolean containsKey(Object key) { return find(key) != null; }
  public V get(Object key) {
    RedBlackTree.Node<K, V> node = find(key);
    return node == null ? null : node.value;
  }
  public V put(K key, V value) {
    if (!isInside(key, false)) throw new IllegalArgumentException("key out of range");
    if (tree.root == null)
      compare(key, key);
    else if (order == null && key == null)
      throw new NullPointerException();
    RedBlackTree.Node<K, V> parent = null;
    int sign = 0;
    for (RedBlackTree.Node<K, V> node = tree.root; node != null;
        node = sign > 0 ? node.right : node.left) {
      parent = node;
      sign = compare(key, node.key);
      if (sign == 0) return node.setValue(value);
    }
    tree.insert(parent, sign > 0, key, value);
    return null;
  }
  public void putAll(Map<? extends K, ? extends V> other) {
    if (other instanceof SortedMap && takesInOrder(((SortedMap<K, V>) other).comparator()))
      appendAll((Map<K, V>) other);
    else
      super.putAll(other);
  }
  public V remove(Object key) {
    RedBlackTree.Node<K, V> node = find(key);
    if (node == null) return null;
    V old = node.value;
    tree.delete(node);
    return old;
  }
  public void clear() {
    if (low == null && high == null) {
      tree.root = null;
      tree.size = 0;
      tree.changes++;
    } else {
      while (pollFirstEntry() != null) {
      }
    }
  }
  public Comparator<? super K> comparator() {
    if (ascending) return order;
    return Collections.reverseOrder((Comparator<K>) order);
  }
  public K firstKey() { return key(end(true)); }
  public K lastKey() { return key(end(false)); }
  public Map.Entry<K, V> firstEntry() { return snapshot(end(true)); }
  public Map.Entry<K, V> lastEntry() { return snapshot(end(false)); }
  public Map.Entry<K, V> pollFirstEntry() { return take(end(true)); }
  public Map.Entry<K, V> pollLastEntry() { return take(end(false)); }
  public Map.Entry<K, V> lowerEntry(K key) { return snapshot(near(key, false, false)); }
  public Map.Entry<K, V> floorEntry(K key) { return snapshot(near(key, false, true)); }
  public Map.Entry<K, V> ceilingEntry(K key) { return snapshot(near(key, true, true)); }
  public Map.Entry<K, V> higherEntry(K key) { return snapshot(near(key, true, false)); }
  public K lowerKey(K key) { return keyOrNull(near(key, false, false)); }
  public K floorKey(K key) { return keyOrNull(near(key, false, true)); }
  public K ceilingKey(K key) { return keyOrNull(near(key, true, true)); }
  public K higherKey(K key) { return keyOrNull(near(key, true, false)); }
  private Bound bound(K key, boolean inclusive, String name) {
    if (!isInside(key, !inclusive)) throw new IllegalArgumentException(name + " out of range");
    compare(key, key);
    return new Bound(key, inclusive);
  }
  private TreeRange<K, V> range(Bound from, Bound to) {
    TreeRange<K, V> range = new TreeRange<K, V>(tree, order);
    Bound newLow = ascending ? from : to, newHigh = ascending ? to : from;
    range.ascending = ascending;
    range.low = newLow == null ? low : newLow;
    range.high = newHigh == null ? high : newHigh;
    if (from != null && to != null && compare(newLow.key, newHigh.key) > 0)
      throw new IllegalArgumentException("fromKey > toKey");
    return range;
  }
  public NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
    return range(bound(from, withFrom, "fromKey"), bound(to, withTo, "toKey"));
  }
  public NavigableMap<K, V> headMap(K to, boolean inclusive) {
    return range(null, bound(to, inclusive, "toKey"));
  }
  public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
    return range(bound(from, inclusive, "fromKey"), null);
  }
  public SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }
  public SortedMap<K, V> headMap(K to) { return headMap(to, false); }
  public SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }
  public NavigableMap<K, V> descendingMap() {
    TreeRange<K, V> range = range(null, null);
    range.ascending = !ascending;
    return range;
  }
  public Set<K> keySet() { return navigableKeySet(); }
  public NavigableSet<K> navigableKeySet() {
    return new TreeKeys<K>((NavigableMap<K, Object>) this, false);
  }
  public NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }
  public Set<Map.Entry<K, V>> entrySet() {
    return new MapViews.Entries<K, V>(this, () -> new Cursor());
  }
  private final class Cursor implements Iterator<Map.Entry<K, V>> {
    private RedBlackTree.Node<K, V> next = end(true);
    private RedBlackTree.Node<K, V> last;
    private int expected = tree.changes;
    public boolean hasNext() { return next != null; }
    public Map.Entry<K, V> next() {
      if (next == null) throw new NoSuchElementException();
      if (tree.changes != expected) throw new ConcurrentModificationException();
      last = next;
      next = unlessBeyond(last.step(ascending), ascending);
      return last;
    }
    public void remove() {
      if (last == null) throw new IllegalStateException();
      if (tree.changes != expected) throw new ConcurrentModificationException();
      if (ascending && next != null && last.left != null && last.right != null) next = last;
      tree.delete(last);
      last = null;
      expected = tree.changes;
    }
  }
}

public class TreeSet<E> extends TreeKeys<E> implements NavigableSet<E>, Cloneable, Serializable {
  public TreeSet() { super(new TreeMap<E, Object>(), true); }
  public TreeSet(Comparator<? super E> order) { super(new TreeMap<E, Object>(order), true); }
  public TreeSet(Collection<? extends E> items) {
    this();
    addAll(items);
  }
  public TreeSet(SortedSet<E> items) {
    super(new TreeMap<E, Object>(items.comparator()), true);
    addAll(items);
  }
  public boolean addAll(Collection<? extends E> items) {
    TreeRange<E, Object> range = (TreeRange<E, Object>) map;
    if (!(items instanceof SortedSet && range.takesInOrder(((SortedSet<E>) items).comparator())))
      return super.addAll(items);
    for (E item : items) range.append(item, "");
    return !isEmpty();
  }
  public Object clone() { return new TreeSet<E>((SortedSet<E>) this); }
}
