import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Compares the declarations in splitscope's Java text with those of JDK 17 and of the jars on the
 * class path. It prints those that differ, and writes the lists of what the real classes have
 * besides. {@code ./dev conform declarations} runs it from the project's root.
 */
public class Declarations {
  static final Path LIBRARY = Path.of("src/java/library");
  static final String LISTED =
      "java\\.(lang|io|math|net|nio|text|time|util|sql|nio\\.(charset|file)"
      + "|lang\\.reflect|time\\.(format|temporal)|util\\.(concurrent|function|regex|stream))";

  /** The library's classes by binary name. */
  static final Map<String, ClassTree> OURS = new TreeMap<>();

  static final Set<String> TYPE_VARIABLES = new HashSet<>();
  static final List<String> DIFFERENCES = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    writeClasses();
    for (Path file : walk(Path.of("src"))) {
      if (file.toString().endsWith(".java")) read(file);
    }
    List<String> lines = new ArrayList<>();
    for (String name : OURS.keySet()) {
      boolean isCompared = name.matches("(java|org.apache.hadoop)\\..*") && isReal(name);
      Set<String> lacking = isCompared ? compare(name) : Set.of();
      if (!lacking.isEmpty()) lines.add(name + " " + String.join(" ", lacking));
    }
    Set<String> charsets = new TreeSet<>();
    for (Charset charset : Charset.availableCharsets().values()) {
      charsets.add(charset.name().toLowerCase());
      charset.aliases().forEach(alias -> charsets.add(alias.toLowerCase()));
    }
    lines.add("charsets " + String.join(" ", charsets));
    Files.write(LIBRARY.resolve("lacking-members.txt"), lines);
    DIFFERENCES.forEach(System.out::println);
    System.exit(DIFFERENCES.isEmpty() ? 0 : 1);
  }

  static List<Path> walk(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.toList();
    }
  }

  static boolean isReal(String name) {
    try {
      return isVisible(load(name).getModifiers());
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, ClassLoader.getSystemClassLoader());
  }

  static void writeClasses() throws IOException {
    Map<String, String> rows = new TreeMap<>();
    for (Module module : ModuleLayer.boot().modules()) {
      for (String name : module.getPackages()) {
        if (!module.isExported(name) || !name.startsWith("java.")) continue;
        Path folder =
            Path.of(URI.create("jrt:/" + module.getName() + "/" + name.replace('.', '/')));
        rows.put(name,
            !name.matches(LISTED)
                ? "*"
                : walk(folder)
                      .stream()
                      .filter(file -> folder.equals(file.getParent()))
                      .map(file -> file.getFileName().toString().replace(".class", ""))
                      .filter(simple -> isReal(name + "." + simple))
                      .map(simple -> simple.replace('$', '.'))
                      .sorted()
                      .collect(Collectors.joining(" ")));
      }
    }
    List<String> lines = new ArrayList<>();
    rows.forEach((name, classes) -> lines.add(name + " " + classes));
    Files.write(LIBRARY.resolve("real-classes.txt"), lines);
  }

  /** A file of the library holds several packages, which javac must be given one by one. */
  static void read(Path file) throws IOException {
    for (String section : Files.readString(file).split("(?m)^(?=package )")) {
      JavaFileObject source = new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
          return section;
        }
      };
      JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
      JavacTask task = (JavacTask) javac.getTask(null, null, null, null, null, List.of(source));
      for (CompilationUnitTree unit : task.parse()) {
        collect(unit.getPackageName() + ".", unit.getTypeDecls());
      }
    }
  }

  static void collect(String prefix, List<? extends Tree> members) {
    for (Tree member : members) {
      if (member instanceof MethodTree method) {
        method.getTypeParameters().forEach(it -> TYPE_VARIABLES.add(it.getName().toString()));
      } else if (member instanceof ClassTree type) {
        type.getTypeParameters().forEach(it -> TYPE_VARIABLES.add(it.getName().toString()));
        OURS.put(prefix + type.getSimpleName(), type);
        collect(prefix + type.getSimpleName() + "$", type.getMembers());
      }
    }
  }

  static boolean isVisible(int modifiers) {
    return (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  /** The simple name without type arguments. A type variable counts as Object. */
  static String erased(Object type) {
    String name = type instanceof Type real ? real.getTypeName() : String.valueOf(type);
    name = name.replaceAll("<.*>", "").replace("...", "[]").replaceAll(".*[.$]", "");
    String element = name.replace("[]", "");
    boolean isVariable = element.length() == 1 || TYPE_VARIABLES.contains(element);
    return isVariable ? name.replace(element, "Object") : name;
  }

  /** The class and those above it, superclasses first. Of namesakes, the nearest is meant. */
  static Set<String> ancestors(String name) {
    ClassTree type = OURS.get(name);
    List<Tree> parents = new ArrayList<>(type.getImplementsClause());
    if (type.getExtendsClause() != null) parents.add(0, type.getExtendsClause());
    Set<String> found = new LinkedHashSet<>(List.of(name));
    for (Tree parent : parents) {
      String written = "." + parent.toString().replaceAll("<.*>", "");
      OURS.keySet()
          .stream()
          .filter(other -> !other.equals(name) && ("." + other.replace('$', '.')).endsWith(written))
          .filter(other -> !other.contains("$") || written.lastIndexOf('.') > 0
                  || name.startsWith(other.substring(0, other.lastIndexOf('$') + 1)))
          .max(Comparator.comparing(
              other -> Arrays.mismatch(other.toCharArray(), name.toCharArray())))
          .ifPresent(other -> found.addAll(ancestors(other)));
    }
    return found;
  }

  /** What a program can tell of a member, besides its name and its parameters. */
  record Shape(String modifiers, String type, Set<String> thrown) {
    /** A type variable may be bound on the way down, and these two classes are left unnamed. */
    boolean standsFor(Shape real) {
      return modifiers.equals(real.modifiers) && thrown.equals(real.thrown)
          && (type.equals(real.type) || real.type.matches("Object|KeySetView|JobConf"));
    }
  }

  static Map<String, Shape> ourMembers(String name) {
    Map<String, Shape> found = new TreeMap<>();
    for (String owner : ancestors(name)) {
      boolean isOpen = OURS.get(owner).getKind() == Tree.Kind.INTERFACE;
      for (Tree member : OURS.get(owner).getMembers()) {
        if (member instanceof ClassTree nested) found.put(nested.getSimpleName().toString(), null);
        if (member instanceof VariableTree field) {
          String flags = isOpen ? "public static" : shown(field.getModifiers());
          if (!flags.startsWith("p")) continue;
          found.putIfAbsent("" + field.getName(), new Shape(flags, erased(field.getType()), Set.of()));
        }
        if (member instanceof MethodTree method) {
          String simple = method.getName().toString().replace("$new", "<init>");
          String flags = shown(method.getModifiers());
          if (isOpen && !flags.startsWith("p")) flags = ("public " + flags).trim();
          boolean isConstructor = simple.equals("<init>");
          if (!flags.startsWith("p") || isConstructor && !owner.equals(name)) continue;
          found.putIfAbsent(
              simple + method.getParameters().stream().map(p -> erased(p.getType())).toList(),
              new Shape(isConstructor ? flags.replace(" static", "") : flags,
                  isConstructor ? "" : erased(method.getReturnType()),
                  checked(method.getThrows().stream())));
        }
      }
    }
    return found;
  }

  static String shown(ModifiersTree modifiers) {
    return modifiers.getFlags()
        .stream()
        .map(String::valueOf)
        .filter(flag -> flag.matches("public|protected|static"))
        .collect(Collectors.joining(" "));
  }

  static Set<String> checked(Stream<?> thrown) {
    Set<String> names = thrown.map(Declarations::erased).collect(Collectors.toSet());
    names.removeIf(name -> name.matches("(Illegal[ASF]\\w+|NumberFormat|Security|LogConfiguration)Exception")
            && !name.startsWith("IllegalAccess"));
    // A subclass beside its superclass changes nothing.
    if (names.contains("IOException")) names.remove("FileNotFoundException");
    return names;
  }

  static Map<String, Shape> realMembers(Class<?> real) {
    List<Member> members = new ArrayList<>(List.of(real.getDeclaredConstructors()));
    for (Class<?> owner = real; owner != null; owner = owner.getSuperclass()) {
      members.addAll(List.of(owner.getDeclaredMethods()));
      members.addAll(List.of(owner.getDeclaredFields()));
    }
    members.addAll(List.of(real.getMethods()));
    members.addAll(List.of(real.getFields()));
    Map<String, Shape> found = new TreeMap<>();
    for (Member member : members) {
      if (!isVisible(member.getModifiers()) || member.isSynthetic()) continue;
      String flags = Modifier.toString(
          member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC));
      if (member instanceof Field field) {
        found.putIfAbsent(field.getName(), new Shape(flags, erased(field.getGenericType()), Set.of()));
      } else if (member instanceof Executable code) {
        found.putIfAbsent((code instanceof Method ? code.getName() : "<init>")
                + Stream.of(code.getGenericParameterTypes()).map(Declarations::erased).toList(),
            new Shape(flags, code instanceof Method it ? erased(it.getGenericReturnType()) : "",
                checked(Stream.of(code.getGenericExceptionTypes()))));
      }
    }
    for (Class<?> nested : real.getClasses()) found.put(nested.getSimpleName(), null);
    return found;
  }

  static String simpleName(String signature) {
    return signature.replaceAll("\\[.*", "");
  }

  /** Notes the differences, and returns the names of which ours lacks at least one overload. */
  static Set<String> compare(String name) throws ClassNotFoundException {
    Class<?> real = load(name);
    ClassTree type = OURS.get(name);
    String modifiers = type.getModifiers().toString();
    Map<String, Shape> ours = ourMembers(name), theirs = realMembers(real);
    if (!modifiers.matches("(?s).*(public|protected).*") && !name.contains("$")) return Set.of();
    if (type.getTypeParameters().size() != real.getTypeParameters().length
        || modifiers.contains("final") && (real.getModifiers() & (Modifier.FINAL | Modifier.ABSTRACT)) == 0
        || modifiers.contains("abstract") && !Modifier.isAbstract(real.getModifiers())) {
      DIFFERENCES.add(name + ": is " + real.toGenericString());
    }
    Set<String> lacking = new TreeSet<>(), ancestors = ancestors(name);
    for (String other : OURS.keySet()) {
      if (isReal(other) && load(other).isAssignableFrom(real) && !ancestors.contains(other)
          && !other.equals("java.lang.Object") && !real.isEnum() && !real.isAnnotation()) {
        lacking.add(":" + load(other).getSimpleName());
      }
    }
    ours.forEach((signature, shape) -> {
      Shape wanted = theirs.get(signature);
      if (wanted != null && !shape.standsFor(wanted)) {
        DIFFERENCES.add(name + "." + signature + ": is " + wanted + ", not " + shape);
      }
    });
    for (String owner : List.of("Object", "Throwable", "Enum")) {
      Class<?> base = load("java.lang." + owner);
      if (base == real || !base.isAssignableFrom(real)) continue;
      realMembers(base).keySet().stream().filter(it -> !it.startsWith("<")).forEach(theirs::remove);
    }
    if (real.isEnum()) theirs.keySet().removeAll(List.of("values[]", "valueOf[String]"));
    Set<String> names = new HashSet<>(List.of("<init>"));
    ours.keySet().forEach(signature -> names.add(simpleName(signature)));
    boolean hasDefault = type.getMembers().stream().noneMatch(
        member -> member instanceof MethodTree it && it.getName().contentEquals("<init>"));
    for (String signature : theirs.keySet()) {
      if (ours.containsKey(signature) || hasDefault && signature.equals("<init>[]")) continue;
      // Outside the JDK, any name that ours lacks is refused, unless `@Lacks` lists them all.
      String simple = simpleName(signature);
      boolean isUnlisted =
          modifiers.contains("@Lacks") && !modifiers.matches("(?s).*\\b" + simple + "\\b.*");
      if (name.startsWith("java.") || names.contains(simple) || isUnlisted) lacking.add(simple);
    }
    return modifiers.contains("@Refused") ? Set.of() : lacking;
  }
}
