import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.*;

public class Containers extends Probe {
  public static void main(String[] args) {
    repeat(args, () -> {
      maps();
      ranges();
      lists();
      sorting();
      streams();
    });
  }
  static void maps() {
    int kind = below(7), stride = kind > 3 ? 7 : 1 << below(8), keys = 5 + below(120);
    Map<Integer, Integer> map = kind < 2 ? new HashMap<>()
        : kind == 2                      ? new HashMap<>(below(40))
        : kind == 3                      ? new LinkedHashMap<>(4, 0.75f, true)
        : kind == 4                      ? new Hashtable<>()
        : kind == 5                      ? new ConcurrentHashMap<>()
                                         : new TreeMap<>();
    for (int i = below(300); i > 0; i--) {
      int key = below(keys) * stride, residue = below(9);
      switch (below(12)) {
        case 0:
        case 1: map.remove(key); break;
        case 2: map.merge(key, 1, Integer::sum); break;
        case 3: map.computeIfAbsent(key, k -> k + 1); break;
        case 4: map.compute(key, (k, v) -> v == null ? Integer.valueOf(0) : null); break;
        case 5:
          map.get(key);
          if (below(9) == 0) map.values().removeIf(v -> v % 9 == residue);
          break;
        default: map.put(key, i);
      }
    }
    show("map " + kind, () -> map + " " + map.hashCode());
    show("copies", () -> new HashMap<>(map).keySet() + " " + new HashSet<>(map.values()));
    if (kind != 5)
      show("changed", () -> {
        for (int key : map.keySet()) map.remove(key);
        return map.size();
      });
  }
  static void ranges() {
    TreeSet<Integer> set =
        below(2) == 0 ? new TreeSet<>() : new TreeSet<>(Comparator.<Integer>reverseOrder());
    for (int i = below(20); i > 0; i--) set.add(below(30));
    int a = below(30), b = below(30), c = below(30);
    NavigableSet<Integer> view = below(2) == 0 ? set : set.descendingSet();
    show("range", () -> {
      NavigableSet<Integer> part = view.tailSet(a, b % 2 == 0);
      return part + " " + part.lower(c) + part.floor(c) + part.ceiling(c) + part.higher(c)
          + part.descendingSet() + part.pollLast() + part.size();
    });
    show("subSet",
        () -> view.subSet(a, b).first() + " " + view.headSet(c).removeIf(n -> n % 2 == 0) + set);
    TreeSet<Integer> keepsEquals = new TreeSet<>((x, y) -> x > y ? -1 : 1);
    for (int i = 0; i < 12; i++) {
      keepsEquals.add(below(6));
      if (keepsEquals.size() > 5) keepsEquals.pollLast();
    }
    show("never equal", () -> keepsEquals + " " + keepsEquals.remove(keepsEquals.first()));
  }
  static void lists() {
    int kind = below(3);
    List<Integer> list = kind == 0 ? new ArrayList<>()
        : kind == 1                ? new LinkedList<>()
                                   : new Stack<>();
    PriorityQueue<Integer> queue = new PriorityQueue<>();
    for (int i = below(30); i > 0; i--) {
      list.add(below(list.size() + 1), below(20));
      queue.add(below(50));
    }
    int a = below(20), b = below(30);
    show("get", () -> list.get(a));
    show("remove", () -> list.remove(b) + " " + list.lastIndexOf(a));
    show("add", () -> {
      list.add(b, 7);
      return list;
    });
    show("subList", () -> {
      list.subList(a, b).clear();
      return list + " " + list.hashCode();
    });
    show("shuffle", () -> {
      Collections.shuffle(list, random);
      Collections.rotate(list, b - a);
      return list + " " + Collections.max(list);
    });
    show("queue",
        ()
            -> queue.poll() + " " + queue.remove(a) + queue + queue.removeIf(n -> n % 3 == 0)
            + queue + new PriorityQueue<>(list));
    show("deque", () -> {
      Deque<Integer> deque = new ArrayDeque<>(list);
      deque.push(a);
      return deque.pollLast() + " " + deque.pop() + deque;
    });
  }
  static void sorting() {
    Integer[] items = new Integer[below(4) == 0 ? below(400) : below(70)];
    int range = 1 + below(40), drift = below(3), kind = below(4), lap = 1 + below(90);
    for (int i = 0; i < items.length; i++) items[i] = (below(range) + drift * (i % lap)) * 1000 + i;
    int[] calls = {0};
    show("sort " + kind, () -> {
      Arrays.sort(items, (x, y) -> {
        calls[0] = 31 * calls[0] + x - y;
        int d = x / 1000 - y / 1000;
        return kind == 0 ? d : kind == 1 ? (d > 0 ? 1 : -1) : kind == 2 ? (d >= 0 ? -1 : 1) : d / 3;
      });
      return Arrays.hashCode(items) + " " + calls[0];
    });
  }
  static void streams() {
    List<String> words = Arrays.asList(text("a§b§c§ § ", 30).split(" "));
    double[] numbers =
        DoubleStream.generate(() -> random.nextDouble() * 1000).limit(below(20)).toArray();
    show("groups",
        () -> words.stream().collect(Collectors.groupingBy(w -> w, Collectors.counting())));
    show("toMap", () -> words.stream().collect(Collectors.toMap(w -> w, String::length)));
    show("chain",
        ()
            -> words.stream()
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .skip(1)
                .limit(3)
                .collect(Collectors.joining("|")));
    show("flat",
        ()
            -> words.stream()
                .flatMapToInt(w -> IntStream.range(0, w.length()))
                .boxed()
                .collect(Collectors.partitioningBy(n -> n > 1, Collectors.toSet())));
    show("sums",
        ()
            -> Arrays.stream(numbers).sum() + " " + Arrays.stream(numbers).average()
            + Arrays.stream(numbers).max());
    Random seeded = new Random(random.nextLong());
    show("random",
        ()
            -> seeded.nextInt(1000) + " " + seeded.nextInt(5, 9 + words.size()) + " "
            + seeded.nextLong() + " " + seeded.nextDouble());
  }
}
