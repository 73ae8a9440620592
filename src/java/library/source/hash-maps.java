package java.util;

/**
 * Has the JDK's table sizes and its order within a bucket, so that it iterates as the JDK's does.
 */
public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable {
  static class Node<K, V> extends MapEntry<K, V> {
    int hash;
    Node<K, V> next;
  }
  private static final int LONGEST_CHAIN = 8;
  private static final int SMALLEST_TREE = 7;
  private static final int SMALLEST_TABLE_WITH_TREES = 64;
  private Node<K, V>[] table;
  private TreeBucket<K, V>[] trees;
  private final float loadFactor;
  /**
   * The size past which the table grows. Before there is a table, its length, or 0 for the
   * default.
   */
  private int threshold;
  private int size;
  int changes;
  public HashMap() { loadFactor = 0.75f; }
  public HashMap(int capacity) { this(capacity, 0.75f); }
  public HashMap(int capacity, float loadFactor) {
    if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
    if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
    this.loadFactor = loadFactor;
    threshold = powerOfTwo(capacity);
  }
  public HashMap(Map<? extends K, ? extends V> other) {
    loadFactor = 0.75f;
    copy(other);
  }
  private static int powerOfTwo(int least) {
    return least <= 1 ? 1 : Integer.highestOneBit(Math.min(least, 1 << 30) - 1) << 1;
  }
  private static int hash(Object key) {
    if (key == null) return 0;
    int hash = key.hashCode();
    return hash ^ (hash >>> 16);
  }

  // LinkedHashMap overrides these.
  Node<K, V> newNode() { return new Node<>(); }
  void accessed(Node<K, V> node) {}
  void inserted() {}
  void removed(Node<K, V> node) {}
  Node<K, V> after(Node<K, V> node) {
    if (node != null && node.next != null) return node.next;
    if (size == 0) return null;
    for (int i = node == null ? 0 : (node.hash & (table.length - 1)) + 1; i < table.length; i++) {
      if (table[i] != null) return table[i];
    }
    return null;
  }

  private Node<K, V> find(int hash, Object key) {
    if (table == null) return null;
    int index = hash & (table.length - 1);
    if (trees != null && trees[index] != null) return trees[index].find(hash, key);
    Node<K, V> node = table[index];
    while (node != null
        && !(node.hash == hash && (node.key == key || key != null && key.equals(node.key))))
      node = node.next;
    return node;
  }
  /**
   * put() adds at the end of a chain. compute() and merge() add at its front, and count it one
   * longer.
   */
  private void add(int hash, K key, V value, boolean atFront) {
    Node<K, V> node = newNode();
    node.hash = hash;
    node.key = key;
    node.value = value;
    int index = hash & (table.length - 1);
    size++;
    changes++;
    if (table[index] == null) {
      table[index] = node;
      return;
    }
    if (trees != null && trees[index] != null) {
      Node<K, V> parent = trees[index].insert(node);
      node.next = parent.next;
      parent.next = node;
      table[index] = trees[index].withRootFirst(table[index]);
      return;
    }
    Node<K, V> last = table[index];
    int length = 1;
    for (; last.next != null; last = last.next) length++;
    if (atFront) {
      node.next = table[index];
      table[index] = node;
      length++;
    } else
      last.next = node;
    if (length < LONGEST_CHAIN) return;
    if (table.length < SMALLEST_TABLE_WITH_TREES)
      grow();
    else
      plantTree(index);
  }
  private void plantTree(int index) {
    if (trees == null) trees = new TreeBucket[table.length];
    trees[index] = new TreeBucket<K, V>(table[index]);
    table[index] = trees[index].withRootFirst(table[index]);
  }
  private void grow() {
    Node<K, V>[] old = table;
    TreeBucket<K, V>[] oldTrees = trees;
    int length = old != null ? 2 * old.length : threshold > 0 ? threshold : 16;
    threshold = length > 16 && old != null ? 2 * threshold : (int) (length * loadFactor);
    table = new Node[length];
    trees = null;
    for (int i = 0; old != null && i < old.length; i++) {
      Node<K, V> low = null, high = null;
      int lows = 0, highs = 0;
      for (Node<K, V> node = old[i]; node != null; node = node.next) {
        if ((node.hash & old.length) == 0) {
          if (lows++ == 0)
            table[i] = node;
          else
            low.next = node;
          low = node;
        } else {
          if (highs++ == 0)
            table[i + old.length] = node;
          else
            high.next = node;
          high = node;
        }
      }
      if (low != null) low.next = null;
      if (high != null) high.next = null;
      if (oldTrees != null && oldTrees[i] != null) {
        moveTree(oldTrees[i], i, lows, highs);
        moveTree(oldTrees[i], i + old.length, highs, lows);
      }
    }
  }
  private void moveTree(TreeBucket<K, V> tree, int index, int here, int elsewhere) {
    if (here < SMALLEST_TREE) return;
    if (elsewhere > 0) {
      plantTree(index);
      return;
    }
    if (trees == null) trees = new TreeBucket[table.length];
    trees[index] = tree;
  }
  static <K, V> Node<K, V> without(Node<K, V> chain, Node<K, V> node) {
    if (chain == node) return node.next;
    Node<K, V> before = chain;
    while (before.next != node) before = before.next;
    before.next = node.next;
    return chain;
  }
  /** An iterator's removal must not reorder the bucket. */
  final void delete(Node<K, V> node, boolean mayReorder) {
    int index = node.hash & (table.length - 1);
    table[index] = without(table[index], node);
    TreeBucket<K, V> tree = trees == null ? null : trees[index];
    if (tree != null) {
      if (table[index] == null || mayReorder && tree.isSparse())
        trees[index] = null;
      else {
        tree.delete(node);
        if (mayReorder) table[index] = tree.withRootFirst(table[index]);
      }
    }
    size--;
    changes++;
    removed(node);
  }
  private V store(K key, V value, boolean replaces) {
    int hash = hash(key);
    Node<K, V> node = find(hash, key);
    if (node != null) {
      V old = node.value;
      if (replaces || old == null) node.value = value;
      accessed(node);
      return old;
    }
    if (table == null) grow();
    add(hash, key, value, false);
    if (size > threshold) grow();
    inserted();
    return null;
  }
  final void copy(Map<? extends K, ? extends V> other) {
    int count = other.size();
    if (count == 0) return;
    if (table == null)
      threshold = Math.max(threshold, powerOfTwo((int) (count / loadFactor + 1f)));
    else {
      while (count > threshold) grow();
    }
    for (Map.Entry<K, V> entry : ((Map<K, V>) other).entrySet())
      store(entry.getKey(), entry.getValue(), true);
  }
  public int size() { return size; }
  public boolean isEmpty() { return size == 0; }
  public V get(Object key) {
    Node<K, V> node = find(hash(key), key);
    if (node == null) return null;
    accessed(node);
    return node.value;
  }
  public V getOrDefault(Object key, V fallback) {
    Node<K, V> node = find(hash(key), key);
    if (node == null) return fallback;
    accessed(node);
    return node.value;
  }
  public boolean containsKey(Object key) { return find(hash(key), key) != null; }
  public V put(K key, V value) { return store(key, value, true); }
  public V putIfAbsent(K key, V value) { return store(key, value, false); }
  public void putAll(Map<? extends K, ? extends V> other) { copy(other); }
  public V remove(Object key) {
    Node<K, V> node = find(hash(key), key);
    if (node == null) return null;
    delete(node, true);
    return node.value;
  }
  public void clear() {
    changes++;
    if (size > 0) table = new Node[table.length];
    trees = null;
    size = 0;
  }

  // Unlike put(), the methods that take a function grow the table before they add.
  private Node<K, V> findForUpdate(int hash, K key) {
    if (table == null || size > threshold) grow();
    return find(hash, key);
  }
  private V update(Node<K, V> node, int hash, K key, V value, int expected) {
    if (changes != expected) throw new ConcurrentModificationException();
    if (node == null) {
      if (value != null) {
        add(hash, key, value, true);
        inserted();
      }
    } else if (value == null)
      delete(node, true);
    else {
      node.value = value;
      accessed(node);
    }
    return value;
  }
  public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
    int hash = hash(key);
    Node<K, V> node = findForUpdate(hash, key);
    if (node != null && node.value != null) {
      accessed(node);
      return node.value;
    }
    int expected = changes;
    V value = function.apply(key);
    return update(value == null ? null : node, hash, key, value, expected);
  }
  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
    Node<K, V> node = find(hash(key), key);
    if (node == null || node.value == null) return null;
    int expected = changes;
    return update(node, node.hash, key, function.apply(key, node.value), expected);
  }
  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
    int hash = hash(key);
    Node<K, V> node = findForUpdate(hash, key);
    int expected = changes;
    return update(node, hash, key, function.apply(key, node == null ? null : node.value), expected);
  }
  public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
    if (value == null || function == null) throw new NullPointerException();
    int hash = hash(key);
    Node<K, V> node = findForUpdate(hash, key);
    int expected = changes;
    if (node != null && node.value != null) value = function.apply(node.value, value);
    return update(node, hash, key, value, expected);
  }
  public void forEach(BiConsumer<? super K, ? super V> action) {
    int expected = changes;
    for (Node<K, V> node = after(null); node != null; node = after(node)) {
      action.accept(node.key, node.value);
      if (changes != expected) throw new ConcurrentModificationException();
    }
  }
  public Set<Map.Entry<K, V>> entrySet() {
    return new MapViews.Entries<K, V>(this, () -> new Cursor());
  }
  public Object clone() {
    try {
      HashMap<K, V> copy = (HashMap<K, V>) super.clone();
      copy.size = 0;
      copy.table = null;
      copy.threshold = 0;
      copy.clear();
      copy.copy(this);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new InternalError(e);
    }
  }
  private final class Cursor implements Iterator<Map.Entry<K, V>> {
    private Node<K, V> next = after(null);
    private Node<K, V> last;
    private int expected = changes;
    public boolean hasNext() { return next != null; }
    public Map.Entry<K, V> next() {
      if (changes != expected) throw new ConcurrentModificationException();
      if (next == null) throw new NoSuchElementException();
      last = next;
      next = after(last);
      return last;
    }
    public void remove() {
      if (last == null) throw new IllegalStateException();
      if (changes != expected) throw new ConcurrentModificationException();
      delete(last, false);
      last = null;
      expected = changes;
    }
  }
}

public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
  private HashMap<E, Object> map;
  public HashSet() { map = new HashMap<>(); }
  public HashSet(int capacity) { map = new HashMap<>(capacity); }
  public HashSet(int capacity, float loadFactor) { map = new HashMap<>(capacity, loadFactor); }
  public HashSet(Collection<? extends E> items) {
    this(Math.max((int) (items.size() / 0.75f) + 1, 16));
    addAll(items);
  }
  HashSet(LinkedHashMap<E, Object> map) { this.map = map; }
  public int size() { return map.size(); }
  public boolean contains(Object item) { return map.containsKey(item); }
  public boolean add(E item) { return map.put(item, "") == null; }
  public boolean remove(Object item) { return map.remove(item) != null; }
  public void clear() { map.clear(); }
  public Iterator<E> iterator() { return new MapViews.Part<E, E, Object>(map, true); }
  public Object clone() {
    try {
      HashSet<E> copy = (HashSet<E>) super.clone();
      copy.map = (HashMap<E, Object>) map.clone();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new InternalError(e);
    }
  }
}

public class LinkedHashMap<K, V> extends HashMap<K, V> implements Map<K, V> {
  private static final class Link<K, V> extends HashMap.Node<K, V> {
    Link<K, V> older, newer;
  }
  private Link<K, V> oldest, newest;
  private boolean accessOrder;
  public LinkedHashMap() {}
  public LinkedHashMap(int capacity) { super(capacity); }
  public LinkedHashMap(int capacity, float loadFactor) { super(capacity, loadFactor); }
  public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
    super(capacity, loadFactor);
    this.accessOrder = accessOrder;
  }
  public LinkedHashMap(Map<? extends K, ? extends V> other) { copy(other); }
  private Link<K, V> append(Link<K, V> link) {
    link.older = newest;
    link.newer = null;
    if (newest == null)
      oldest = link;
    else
      newest.newer = link;
    newest = link;
    return link;
  }
  HashMap.Node<K, V> newNode() { return append(new Link<K, V>()); }
  void accessed(HashMap.Node<K, V> node) {
    if (accessOrder && node != newest) {
      removed(node);
      append((Link<K, V>) node);
      changes++;
    }
  }
  void inserted() {
    if (removeEldestEntry(oldest)) delete(oldest, true);
  }
  void removed(HashMap.Node<K, V> node) {
    Link<K, V> link = (Link<K, V>) node;
    if (link.older == null)
      oldest = link.newer;
    else
      link.older.newer = link.newer;
    if (link.newer == null)
      newest = link.older;
    else
      link.newer.older = link.older;
  }
  HashMap.Node<K, V> after(HashMap.Node<K, V> node) {
    return node == null ? oldest : ((Link<K, V>) node).newer;
  }
  public void clear() {
    super.clear();
    oldest = null;
    newest = null;
  }
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return false; }
}

public class LinkedHashSet<E> extends HashSet<E> implements Set<E> {
  public LinkedHashSet() { this(16); }
  public LinkedHashSet(int capacity) { this(capacity, 0.75f); }
  public LinkedHashSet(int capacity, float loadFactor) {
    super(new LinkedHashMap<E, Object>(capacity, loadFactor));
  }
  public LinkedHashSet(Collection<? extends E> items) {
    this(16);
    addAll(items);
  }
}

/** A crowded bucket of a HashMap. It keeps its chain, with the tree's root moved to the front. */
final class TreeBucket<K, V> {
  private final RedBlackTree<HashMap.Node<K, V>, Object> tree = new RedBlackTree<>();
  TreeBucket(HashMap.Node<K, V> chain) {
    for (HashMap.Node<K, V> node = chain; node != null; node = node.next) insert(node);
  }
  private static int order(int hash, Object key, HashMap.Node<?, ?> other) {
    if (hash != other.hash) return hash < other.hash ? -1 : 1;
    boolean comparable =
        key instanceof Comparable && other.key != null && key.getClass() == other.key.getClass();
    return comparable ? ((Comparable<Object>) key).compareTo(other.key) : 0;
  }
  /** The JDK's last resort is the identity hash, which differs from run to run. */
  private static int breakTie(Object a, Object b) {
    int sign =
        a == null || b == null ? 0 : a.getClass().getName().compareTo(b.getClass().getName());
    return sign != 0 ? sign : System.identityHashCode(a) <= System.identityHashCode(b) ? -1 : 1;
  }
  /** Returns the entry under which the new one hangs. */
  HashMap.Node<K, V> insert(HashMap.Node<K, V> entry) {
    RedBlackTree.Node<HashMap.Node<K, V>, Object> parent = null;
    int sign = 0;
    for (RedBlackTree.Node<HashMap.Node<K, V>, Object> node = tree.root; node != null;
        node = node.child(sign > 0)) {
      parent = node;
      sign = order(entry.hash, entry.key, node.key);
      if (sign == 0) sign = breakTie(entry.key, node.key.key);
    }
    tree.insert(parent, sign > 0, entry, null);
    return parent == null ? null : parent.key;
  }
  private RedBlackTree.Node<HashMap.Node<K, V>, Object> search(
      RedBlackTree.Node<HashMap.Node<K, V>, Object> node, int hash, Object key) {
    while (node != null) {
      if (node.key.hash == hash && Objects.equals(key, node.key.key)) return node;
      int sign = order(hash, key, node.key);
      if (sign == 0) {
        RedBlackTree.Node<HashMap.Node<K, V>, Object> found = search(node.right, hash, key);
        if (found != null) return found;
      }
      node = node.child(sign > 0);
    }
    return null;
  }
  HashMap.Node<K, V> find(int hash, Object key) {
    RedBlackTree.Node<HashMap.Node<K, V>, Object> node = search(tree.root, hash, key);
    return node == null ? null : node.key;
  }
  void delete(HashMap.Node<K, V> entry) {
    RedBlackTree.Node<HashMap.Node<K, V>, Object> node = search(tree.root, entry.hash, entry.key);
    if (node == null) throw Vm.refuse("java.util.HashMap with a changed key in a crowded bucket");
    tree.delete(node);
  }
  boolean isSparse() {
    return tree.root.right == null || tree.root.left == null || tree.root.left.left == null;
  }
  HashMap.Node<K, V> withRootFirst(HashMap.Node<K, V> chain) {
    HashMap.Node<K, V> root = tree.root.key;
    if (root != chain) root.next = HashMap.without(chain, root);
    return root;
  }
}
