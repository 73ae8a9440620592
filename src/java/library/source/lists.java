package java.util;

public abstract class AbstractCollection<E> implements Collection<E> {
  protected AbstractCollection() {}
  public abstract Iterator<E> iterator();
  public abstract int size();
  public boolean isEmpty() { return size() == 0; }
  public boolean contains(Object item) {
    for (Object own : this) {
      if (Objects.equals(item, own)) return true;
    }
    return false;
  }
  public Object[] toArray() {
    Object[] array = new Object[size()];
    int at = 0;
    for (Object item : this) array[at++] = item;
    return array;
  }
  public <T> T[] toArray(T[] array) {
    Object[] items = toArray();
    if (array.length < items.length) array = Arrays.copyOf(array, items.length);
    System.arraycopy(items, 0, array, 0, items.length);
    if (array.length > items.length) array[items.length] = null;
    return array;
  }
  public boolean add(E item) { throw new UnsupportedOperationException(); }
  public boolean remove(Object item) { return removeFrom(iterator(), item); }
  static boolean removeFrom(Iterator<?> items, Object item) {
    while (items.hasNext()) {
      if (Objects.equals(item, items.next())) {
        items.remove();
        return true;
      }
    }
    return false;
  }
  public boolean containsAll(Collection<?> items) {
    for (Object item : items) {
      if (!contains(item)) return false;
    }
    return true;
  }
  public boolean addAll(Collection<? extends E> items) {
    boolean changed = false;
    for (E item : items) changed |= add(item);
    return changed;
  }
  public boolean removeAll(Collection<?> items) {
    Objects.requireNonNull(items);
    return removeIf(item -> items.contains(item));
  }
  public boolean retainAll(Collection<?> items) {
    Objects.requireNonNull(items);
    return removeIf(item -> !items.contains(item));
  }
  public void clear() { removeIf(item -> true); }
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (Object item : this) text.add(item == this ? "(this Collection)" : String.valueOf(item));
    return text.toString();
  }
}

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
  protected transient int modCount;
  protected AbstractList() {}
  public abstract E get(int index);
  public E set(int index, E item) { throw new UnsupportedOperationException(); }
  public void add(int index, E item) { throw new UnsupportedOperationException(); }
  public E remove(int index) { throw new UnsupportedOperationException(); }
  public boolean add(E item) {
    add(size(), item);
    return true;
  }
  public int indexOf(Object item) {
    int index = 0;
    for (Object own : this) {
      if (Objects.equals(item, own)) return index;
      index++;
    }
    return -1;
  }
  public int lastIndexOf(Object item) {
    for (ListIterator<E> items = listIterator(size()); items.hasPrevious();) {
      if (Objects.equals(item, items.previous())) return items.nextIndex();
    }
    return -1;
  }
  public void clear() { removeRange(0, size()); }
  protected void removeRange(int from, int to) {
    while (to > from) remove(--to);
  }
  public boolean addAll(int index, Collection<? extends E> items) {
    checkPosition(index);
    Object[] added = items.toArray();
    for (Object item : added) add(index++, (E) item);
    return added.length > 0;
  }
  void checkPosition(int index) {
    if (index < 0 || index > size()) throw outOfRange(index);
  }
  IndexOutOfBoundsException outOfRange(int index) {
    return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size());
  }
  public Iterator<E> iterator() { return new Cursor(0); }
  public ListIterator<E> listIterator() { return listIterator(0); }
  public ListIterator<E> listIterator(int index) {
    checkPosition(index);
    return new Cursor(index);
  }
  public List<E> subList(int from, int to) {
    if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
    if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
    if (from > to)
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    return new SubList<>(this, from, to - from);
  }
  public boolean equals(Object other) {
    return other == this
        || other instanceof List && Arrays.equals(toArray(), ((List<?>) other).toArray());
  }
  public int hashCode() { return Arrays.hashCode(toArray()); }
  void checkUnchanged(int expected) {
    if (modCount != expected) throw new ConcurrentModificationException();
  }

  private final class Cursor implements ListIterator<E> {
    private int next;
    private int last = -1;
    private int expected = modCount;
    Cursor(int next) { this.next = next; }
    public boolean hasNext() { return next != size(); }
    public boolean hasPrevious() { return next != 0; }
    public int nextIndex() { return next; }
    public int previousIndex() { return next - 1; }
    public E next() {
      if (modCount != expected) throw new ConcurrentModificationException();
      if (next >= size()) throw new NoSuchElementException();
      last = next++;
      return get(last);
    }
    public E previous() {
      checkUnchanged(expected);
      if (next == 0) throw new NoSuchElementException();
      last = --next;
      return get(last);
    }
    public void remove() {
      if (last < 0) throw new IllegalStateException();
      checkUnchanged(expected);
      AbstractList.this.remove(last);
      next = last;
      last = -1;
      expected = modCount;
    }
    public void set(E item) {
      if (last < 0) throw new IllegalStateException();
      checkUnchanged(expected);
      AbstractList.this.set(last, item);
    }
    public void add(E item) {
      checkUnchanged(expected);
      AbstractList.this.add(next, item);
      next++;
      last = -1;
      expected = modCount;
    }
  }

  private static final class SubList<E> extends AbstractList<E> {
    private final AbstractList<E> whole;
    private final int offset;
    private int size;
    SubList(AbstractList<E> whole, int offset, int size) {
      this.whole = whole;
      this.offset = offset;
      this.size = size;
      modCount = whole.modCount;
    }
    public int size() {
      whole.checkUnchanged(modCount);
      return size;
    }
    private int place(int index) { return offset + Objects.checkIndex(index, size()); }
    private void resized(int by) {
      size += by;
      modCount = whole.modCount;
    }
    public E get(int index) { return whole.get(place(index)); }
    public E set(int index, E item) { return whole.set(place(index), item); }
    public void add(int index, E item) {
      checkPosition(index);
      whole.add(offset + index, item);
      resized(1);
    }
    public E remove(int index) {
      E item = whole.remove(place(index));
      resized(-1);
      return item;
    }
    protected void removeRange(int from, int to) {
      whole.removeRange(offset + from, offset + to);
      resized(from - to);
    }
  }
}

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
  protected AbstractSet() {}
  public boolean equals(Object other) {
    if (other == this) return true;
    if (!(other instanceof Set) || ((Set<?>) other).size() != size()) return false;
    try {
      return containsAll((Set<?>) other);
    } catch (ClassCastException | NullPointerException e) {
      return false;
    }
  }
  public int hashCode() {
    int sum = 0;
    for (Object item : this) sum += Objects.hashCode(item);
    return sum;
  }
  public boolean removeAll(Collection<?> items) {
    if (size() <= items.size()) return super.removeAll(items);
    boolean changed = false;
    for (Object item : items) changed |= remove(item);
    return changed;
  }
}

/** What ArrayList and Vector share. */
abstract class ArrayBacked<E>
    extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {
  Object[] items;
  int size;
  ArrayBacked(int capacity) {
    if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    items = new Object[Math.min(capacity, 1024)];
  }
  ArrayBacked(Collection<? extends E> source) {
    Object[] given = source.toArray();
    size = given.length;
    items = new Object[size];
    System.arraycopy(given, 0, items, 0, size);
  }
  RuntimeException noElement(int index) {
    return new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
  }
  public int size() { return size; }
  public boolean isEmpty() { return size == 0; }
  public void ensureCapacity(int capacity) {
    if (capacity > items.length)
      items = Arrays.copyOf(items, Math.max(capacity, size + (size >> 1) + 4));
  }
  public void trimToSize() {
    modCount++;
    items = Arrays.copyOf(items, size);
  }
  public E get(int index) {
    if (index < 0 || index >= size) throw noElement(index);
    return (E) items[index];
  }
  public E set(int index, E item) {
    if (index < 0 || index >= size) throw noElement(index);
    Object old = items[index];
    items[index] = item;
    return (E) old;
  }
  public boolean add(E item) {
    modCount++;
    if (size == items.length) ensureCapacity(size + 1);
    items[size++] = item;
    return true;
  }
  public void add(int index, E item) {
    openGap(index, 1);
    items[index] = item;
  }
  private void openGap(int index, int length) {
    checkPosition(index);
    modCount++;
    ensureCapacity(size + length);
    System.arraycopy(items, index, items, index + length, size - index);
    size += length;
  }
  public boolean addAll(Collection<? extends E> source) { return insert(size, source.toArray()); }
  public boolean addAll(int index, Collection<? extends E> source) {
    return insert(index, source.toArray());
  }
  private boolean insert(int index, Object[] added) {
    openGap(index, added.length);
    System.arraycopy(added, 0, items, index, added.length);
    return added.length > 0;
  }
  public E remove(int index) {
    if (index < 0 || index >= size) throw noElement(index);
    Object old = items[index];
    removeRange(index, index + 1);
    return (E) old;
  }
  public boolean remove(Object item) {
    int index = indexOf(item);
    if (index >= 0) removeRange(index, index + 1);
    return index >= 0;
  }
  protected void removeRange(int from, int to) {
    modCount++;
    System.arraycopy(items, to, items, from, size - to);
    for (int left = to - from; left > 0; left--) items[--size] = null;
  }
  public boolean removeIf(Predicate<? super E> filter) {
    int expected = modCount;
    Object[] kept = new Object[size];
    int count = 0;
    for (int i = 0; i < kept.length; i++) {
      if (!filter.test((E) items[i])) kept[count++] = items[i];
    }
    checkUnchanged(expected);
    if (count == size) return false;
    items = kept;
    size = count;
    modCount++;
    return true;
  }
  public boolean contains(Object item) { return indexOf(item) >= 0; }
  public int indexOf(Object item) {
    for (int i = 0; i < size; i++) {
      if (item == null ? items[i] == null : item.equals(items[i])) return i;
    }
    return -1;
  }
  public Object[] toArray() { return Arrays.copyOf(items, size); }
  public void forEach(Consumer<? super E> action) {
    int expected = modCount;
    for (int i = 0; i < size && modCount == expected; i++) action.accept((E) items[i]);
    checkUnchanged(expected);
  }
  public void sort(Comparator<? super E> order) {
    int expected = modCount;
    Arrays.sort(items, 0, size, (Comparator<Object>) order);
    checkUnchanged(expected);
    modCount++;
  }
  public Iterator<E> iterator() { return new Forward<>(this); }
  public Object clone() {
    try {
      ArrayBacked<E> copy = (ArrayBacked<E>) super.clone();
      copy.items = Arrays.copyOf(items, size);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new InternalError(e);
    }
  }

  /** Reads the array directly, because for-each loops over lists are hot. */
  private static final class Forward<E> implements Iterator<E> {
    private final ArrayBacked<E> list;
    private int next;
    private int expected;
    private boolean removable;
    Forward(ArrayBacked<E> list) {
      this.list = list;
      expected = list.modCount;
    }
    public boolean hasNext() { return next != list.size; }
    public E next() {
      if (list.modCount != expected) throw new ConcurrentModificationException();
      if (next >= list.size) throw new NoSuchElementException();
      removable = true;
      return (E) list.items[next++];
    }
    public void remove() {
      if (!removable) throw new IllegalStateException();
      list.checkUnchanged(expected);
      list.remove(--next);
      removable = false;
      expected = list.modCount;
    }
  }
}

public class ArrayList<E> extends ArrayBacked<E> implements List<E> {
  public ArrayList() { super(4); }
  public ArrayList(int capacity) { super(capacity); }
  public ArrayList(Collection<? extends E> items) { super(items); }
}

public class Stack<E> extends Vector<E> {
  public Stack() {}
  public E push(E item) {
    add(item);
    return item;
  }
  public E pop() {
    peek();
    return remove(size - 1);
  }
  public E peek() {
    if (size == 0) throw new EmptyStackException();
    return get(size - 1);
  }
  public boolean empty() { return size == 0; }
  public int search(Object item) {
    int index = lastIndexOf(item);
    return index < 0 ? -1 : size - index;
  }
}

public class Vector<E> extends ArrayBacked<E> implements List<E> {
  public Vector() { super(10); }
  public Vector(int capacity) { super(capacity); }
  public Vector(int capacity, int increment) { super(capacity); }
  public Vector(Collection<? extends E> items) { super(items); }
  RuntimeException noElement(int index) {
    if (index < 0) throw Vm.refuse("java.util.Vector with a negative index");
    return new ArrayIndexOutOfBoundsException(index);
  }
  private void checkBelow(int index, int limit, String relation) {
    if (index >= limit) throw new ArrayIndexOutOfBoundsException(index + relation + size);
  }
  public void add(int index, E item) {
    checkBelow(index, size + 1, " > ");
    super.add(index, item);
  }
  public void addElement(E item) { add(item); }
  public E elementAt(int index) {
    checkBelow(index, size, " >= ");
    return get(index);
  }
  public void setElementAt(E item, int index) {
    checkBelow(index, size, " >= ");
    set(index, item);
  }
  public void insertElementAt(E item, int index) { add(index, item); }
  public void removeElementAt(int index) {
    checkBelow(index, size, " >= ");
    if (index < 0) throw new ArrayIndexOutOfBoundsException(index);
    remove(index);
  }
  public boolean removeElement(Object item) { return remove(item); }
  public void removeAllElements() { clear(); }
  public E firstElement() {
    if (size == 0) throw new NoSuchElementException();
    return get(0);
  }
  public E lastElement() {
    if (size == 0) throw new NoSuchElementException();
    return get(size - 1);
  }
  public void setSize(int wanted) {
    while (size < wanted) add(null);
    removeRange(wanted, size);
  }
  public void copyInto(Object[] array) { System.arraycopy(items, 0, array, 0, size); }
  public Enumeration<E> elements() {
    return new Enumeration<E>() {
      private int next;
      public boolean hasMoreElements() { return next < size; }
      public E nextElement() {
        if (next >= size) throw new NoSuchElementException("Vector Enumeration");
        return get(next++);
      }
    };
  }
}
