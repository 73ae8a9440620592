package java.util;

/**
 * Tim Peters's merge sort, with the JDK's parameters. Any stable sort would do for a sound
 * comparator, but many programs have one that never returns 0, and then the result depends on which
 * pairs are compared.
 */
final class TimSort {
  private static final int GALLOP = 7;
  private final Object[] items;
  private final Comparator<Object> order;
  private final int[] starts = new int[50];
  private int runs;
  private int patience = GALLOP;
  private TimSort(Object[] items, Comparator<Object> order) {
    this.items = items;
    this.order = order;
  }
  static void sort(Object[] items, int from, int to, Comparator<Object> order) {
    if (to - from < 2) return;
    if (order == null) order = (a, b) -> ((Comparable<Object>) a).compareTo(b);
    new TimSort(items, order).sort(from, to);
  }
  private void sort(int from, int to) {
    int shortest = to - from, odd = 0;
    for (; shortest >= 32; shortest >>= 1) odd |= shortest & 1;
    shortest += odd;
    starts[0] = from;
    while (from < to) {
      int end = endOfRun(from, to);
      for (; end < Math.min(to, from + shortest); end++) insert(from, end);
      starts[++runs] = end;
      from = end;
      while (runs > 1) {
        int n = runs - 2;
        if (n > 0 && length(n - 1) <= length(n) + length(n + 1)
            || n > 1 && length(n - 2) <= length(n) + length(n - 1))
          mergeShorterPair();
        else if (length(n) <= length(n + 1))
          merge(n);
        else
          break;
      }
    }
    while (runs > 1) mergeShorterPair();
  }
  private int length(int run) { return starts[run + 1] - starts[run]; }
  private void mergeShorterPair() {
    merge(runs > 2 && length(runs - 3) < length(runs - 1) ? runs - 3 : runs - 2);
  }
  private int endOfRun(int from, int to) {
    if (from + 1 == to) return to;
    boolean falls = order.compare(items[from + 1], items[from]) < 0;
    int end = from + 2;
    while (end < to && order.compare(items[end], items[end - 1]) < 0 == falls) end++;
    for (int i = from, j = end - 1; falls && i < j; i++, j--) {
      Object item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return end;
  }
  private void insert(int low, int at) {
    Object item = items[at];
    for (int high = at; low < high;) {
      int middle = (low + high) >>> 1;
      if (order.compare(item, items[middle]) < 0)
        high = middle;
      else
        low = middle + 1;
    }
    System.arraycopy(items, low, items, low + 1, at - low);
    items[low] = item;
  }
  private boolean goesAfter(Object key, Object item, boolean afterEquals) {
    int sign = order.compare(key, item);
    return afterEquals ? sign >= 0 : sign > 0;
  }
  /** How many of a run's elements go before the key, searched in widening steps from one end. */
  private int gallop(
      Object key, Object[] run, int start, int length, boolean fromEnd, boolean afterEquals) {
    int hint = fromEnd ? length - 1 : 0;
    boolean after = goesAfter(key, run[start + hint], afterEquals);
    int direction = after ? 1 : -1, reach = after ? length - hint : hint + 1, near = 0, far = 1;
    while (
        far < reach && goesAfter(key, run[start + hint + direction * far], afterEquals) == after) {
      near = far;
      far = 2 * far + 1;
    }
    far = Math.min(far, reach);
    int low = (after ? hint + near : hint - far) + 1, high = after ? hint + far : hint - near;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (goesAfter(key, run[start + middle], afterEquals))
        low = middle + 1;
      else
        high = middle;
    }
    return high;
  }

  // A merge copies the shorter run to `spare`, and fills its place from that end: `step` is 1 or
  // -1.
  private Object[] spare;
  private int step, out, spareAt, spareLeft, otherAt, otherLeft;
  private void merge(int run) {
    int from = starts[run], middle = starts[run + 1], to = starts[run + 2];
    System.arraycopy(starts, run + 2, starts, run + 1, --runs - run);
    from += gallop(items[middle], items, from, middle - from, false, true);
    if (from == middle) return;
    to = middle + gallop(items[middle - 1], items, middle, to - middle, true, false);
    if (to == middle) return;
    boolean forward = middle - from <= to - middle;
    spare =
        forward ? Arrays.copyOfRange(items, from, middle) : Arrays.copyOfRange(items, middle, to);
    spareLeft = spare.length;
    otherLeft = to - from - spareLeft;
    step = forward ? 1 : -1;
    out = forward ? from : to - 1;
    spareAt = forward ? 0 : spareLeft - 1;
    otherAt = forward ? middle : middle - 1;
    if (!takeOther(1) && spareLeft > 1) interleave();
    patience = Math.max(patience, 1);
    if (spareLeft == 0)
      throw new IllegalArgumentException("Comparison method violates its general contract!");
    takeOther(otherLeft);
    takeSpare(spareLeft);
  }
  private void move(Object[] source, int at, int count) {
    int back = step > 0 ? 0 : count - 1;
    if (count == 1)
      items[out] = source[at];
    else if (count > 0)
      System.arraycopy(source, at - back, items, out - back, count);
    out += step * count;
  }
  // Each of these two returns whether the merge needs no more comparisons.
  private boolean takeSpare(int count) {
    move(spare, spareAt, count);
    spareAt += step * count;
    spareLeft -= count;
    return spareLeft <= 1;
  }
  private boolean takeOther(int count) {
    move(items, otherAt, count);
    otherAt += step * count;
    otherLeft -= count;
    return otherLeft == 0;
  }
  private int spareAhead() {
    if (step > 0) return gallop(items[otherAt], spare, spareAt, spareLeft, false, true);
    return spareLeft - gallop(items[otherAt], spare, 0, spareLeft, true, false);
  }
  private int otherAhead() {
    if (step > 0) return gallop(spare[spareAt], items, otherAt, otherLeft, false, false);
    return otherLeft
        - gallop(spare[spareAt], items, otherAt - otherLeft + 1, otherLeft, true, true);
  }
  private void interleave() {
    while (true) {
      int spareWins = 0, otherWins = 0;
      while (spareWins + otherWins == 0 || spareWins + otherWins < patience) {
        if ((step > 0 ? order.compare(items[otherAt], spare[spareAt])
                      : order.compare(spare[spareAt], items[otherAt]))
            < 0) {
          otherWins++;
          spareWins = 0;
          if (takeOther(1)) return;
        } else {
          spareWins++;
          otherWins = 0;
          if (takeSpare(1)) return;
        }
      }
      do {
        // The left run gallops first in either direction.
        if (step > 0) {
          if (takeSpare(spareWins = spareAhead()) || takeOther(1)
              || takeOther(otherWins = otherAhead()) || takeSpare(1))
            return;
        } else if (takeOther(otherWins = otherAhead()) || takeSpare(1)
            || takeSpare(spareWins = spareAhead()) || takeOther(1))
          return;
        patience--;
      } while (spareWins >= GALLOP || otherWins >= GALLOP);
      patience = Math.max(patience, 0) + 2;
    }
  }
}
