package java.util;

public abstract class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {
  protected AbstractQueue() {}
  public boolean add(E item) {
    if (!offer(item)) throw new IllegalStateException("Queue full");
    return true;
  }
  public E remove() {
    element();
    return poll();
  }
  public E element() {
    E head = peek();
    if (head == null) throw new NoSuchElementException();
    return head;
  }
  public void clear() {
    while (poll() != null) {
    }
  }
}

public class ArrayDeque<E>
    extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
  private final LinkedList<E> items = new LinkedList<>();
  public ArrayDeque() {}
  public ArrayDeque(int capacity) {}
  public ArrayDeque(Collection<? extends E> items) { addAll(items); }
  public int size() { return items.size(); }
  public boolean add(E item) {
    addLast(item);
    return true;
  }
  public void addFirst(E item) { items.addFirst(Objects.requireNonNull(item)); }
  public void addLast(E item) { items.addLast(Objects.requireNonNull(item)); }
  public E pollFirst() { return items.pollFirst(); }
  public E pollLast() { return items.pollLast(); }
  public E peekFirst() { return items.peekFirst(); }
  public E peekLast() { return items.peekLast(); }
  public void clear() { items.clear(); }
  public Iterator<E> iterator() { return guarded(items.iterator()); }
  public Iterator<E> descendingIterator() { return guarded(items.descendingIterator()); }
  public ArrayDeque<E> clone() { return new ArrayDeque<E>(this); }
  /** Whether the JDK notices a change depends on where its array wraps around. */
  private Iterator<E> guarded(Iterator<E> inner) {
    return new Iterator<E>() {
      public boolean hasNext() { return inner.hasNext(); }
      public E next() {
        try {
          return inner.next();
        } catch (ConcurrentModificationException e) {
          throw Vm.refuse("java.util.ArrayDeque changed during iteration");
        }
      }
      public void remove() { inner.remove(); }
    };
  }
}

/** Keeps its elements in a ring, which gives the same results as links with fewer objects. */
public class LinkedList<E>
    extends AbstractList<E> implements List<E>, Deque<E>, Cloneable, Serializable {
  private Object[] ring = new Object[8];
  private int head;
  private int size;
  public LinkedList() {}
  public LinkedList(Collection<? extends E> items) { addAll(items); }
  private int slot(int index) { return (head + index) & (ring.length - 1); }
  private int existing(int index) {
    if (index < 0 || index >= size) throw outOfRange(index);
    return slot(index);
  }
  public int size() { return size; }
  public E get(int index) { return (E) ring[existing(index)]; }
  public E set(int index, E item) {
    int slot = existing(index);
    Object old = ring[slot];
    ring[slot] = item;
    return (E) old;
  }
  public void add(int index, E item) {
    checkPosition(index);
    insert(index, item);
  }
  private void insert(int index, E item) {
    if (size == ring.length) {
      Object[] wider = new Object[2 * size];
      System.arraycopy(ring, head, wider, 0, size - head);
      System.arraycopy(ring, 0, wider, size - head, head);
      ring = wider;
      head = 0;
    }
    if (index < size / 2) {
      head = slot(-1);
      for (int i = 0; i < index; i++) ring[slot(i)] = ring[slot(i + 1)];
    } else {
      for (int i = size; i > index; i--) ring[slot(i)] = ring[slot(i - 1)];
    }
    ring[slot(index)] = item;
    size++;
    modCount++;
  }
  public E remove(int index) {
    Object old = ring[existing(index)];
    size--;
    modCount++;
    if (index < size / 2) {
      for (int i = index; i > 0; i--) ring[slot(i)] = ring[slot(i - 1)];
      ring[head] = null;
      head = slot(1);
    } else {
      for (int i = index; i < size; i++) ring[slot(i)] = ring[slot(i + 1)];
      ring[slot(size)] = null;
    }
    return (E) old;
  }
  public boolean add(E item) {
    insert(size, item);
    return true;
  }
  public boolean addAll(Collection<? extends E> items) { return addAll(size, items); }
  public void addFirst(E item) { insert(0, item); }
  public void addLast(E item) { insert(size, item); }
  public E pollFirst() { return size == 0 ? null : remove(0); }
  public E pollLast() { return size == 0 ? null : remove(size - 1); }
  public E peekFirst() { return size == 0 ? null : get(0); }
  public E peekLast() { return size == 0 ? null : get(size - 1); }
  public Iterator<E> descendingIterator() {
    ListIterator<E> items = listIterator(size);
    return new Iterator<E>() {
      public boolean hasNext() { return items.hasPrevious(); }
      public E next() { return items.previous(); }
      public void remove() { items.remove(); }
    };
  }
  public Object clone() { return new LinkedList<E>(this); }
}

public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
  private final ArrayList<E> heap = new ArrayList<>();
  private final Comparator<? super E> comparator;
  private int changes;
  public PriorityQueue() { comparator = null; }
  public PriorityQueue(int capacity) { this(capacity, null); }
  public PriorityQueue(Comparator<? super E> comparator) { this.comparator = comparator; }
  public PriorityQueue(int capacity, Comparator<? super E> comparator) {
    if (capacity < 1) throw new IllegalArgumentException();
    this.comparator = comparator;
  }
  public PriorityQueue(Collection<? extends E> items) {
    if (items instanceof SortedSet)
      comparator = ((SortedSet<E>) items).comparator();
    else
      comparator = items instanceof PriorityQueue ? ((PriorityQueue<E>) items).comparator() : null;
    for (E item : items) heap.add(Objects.requireNonNull(item));
    if (!(items instanceof SortedSet || items instanceof PriorityQueue)) heapify();
  }
  private void heapify() {
    for (int i = heap.size / 2 - 1; i >= 0; i--) sink(i, heap.items[i]);
  }
  private int compare(Object a, Object b) {
    return comparator == null ? ((Comparable<Object>) a).compareTo(b)
                              : comparator.compare((E) a, (E) b);
  }
  private int rise(int at, Object item) {
    Object[] slots = heap.items;
    while (at > 0 && compare(item, slots[(at - 1) / 2]) < 0) {
      slots[at] = slots[(at - 1) / 2];
      at = (at - 1) / 2;
    }
    slots[at] = item;
    return at;
  }
  private int sink(int at, Object item) {
    Object[] slots = heap.items;
    for (int child = 2 * at + 1; child < heap.size; child = 2 * at + 1) {
      if (child + 1 < heap.size && compare(slots[child], slots[child + 1]) > 0) child++;
      if (compare(item, slots[child]) <= 0) break;
      slots[at] = slots[child];
      at = child;
    }
    slots[at] = item;
    return at;
  }
  /** Returns the element that filled the gap, if that element moved to a place before it. */
  private E removeAt(int at) {
    changes++;
    E last = heap.remove(heap.size - 1);
    return at < heap.size && sink(at, last) == at && rise(at, last) != at ? last : null;
  }
  public Comparator<? super E> comparator() { return comparator; }
  public int size() { return heap.size; }
  public boolean offer(E item) {
    Objects.requireNonNull(item);
    if (comparator == null) {
      Comparable<?> mustBeComparable = (Comparable<?>) item;
    }
    changes++;
    heap.add(item);
    rise(heap.size - 1, item);
    return true;
  }
  public E peek() { return heap.size == 0 ? null : heap.get(0); }
  public E poll() {
    E head = peek();
    if (head != null) removeAt(0);
    return head;
  }
  public void clear() {
    changes++;
    heap.clear();
  }
  public Object[] toArray() { return heap.toArray(); }
  public boolean removeIf(Predicate<? super E> filter) {
    if (!heap.removeIf(filter)) return false;
    changes++;
    heapify();
    return true;
  }
  public Iterator<E> iterator() {
    return new Iterator<E>() {
      private final LinkedList<E> skipped = new LinkedList<>();
      private int next;
      private int expected = changes;
      private E last;
      private boolean lastWasSkipped;
      public boolean hasNext() { return next < heap.size || !skipped.isEmpty(); }
      public E next() {
        if (changes != expected) throw new ConcurrentModificationException();
        lastWasSkipped = next >= heap.size;
        last = lastWasSkipped ? skipped.removeFirst() : heap.get(next++);
        return last;
      }
      public void remove() {
        if (changes != expected) throw new ConcurrentModificationException();
        if (last == null) throw new IllegalStateException();
        if (lastWasSkipped) {
          int at = 0;
          while (heap.get(at) != last) at++;
          removeAt(at);
        } else {
          E moved = removeAt(next - 1);
          if (moved == null)
            next--;
          else
            skipped.add(moved);
        }
        last = null;
        expected = changes;
      }
    };
  }
}
