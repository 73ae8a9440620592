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
 * Writes what JDK 17 has and splitscope's library lacks. Run it from the project's root, on JDK 17,
 * after a change of the library's Java text: {@code java tools/conform/JdkNames.java}.
 */
public class JdkNames {
  static final Path LIBRARY = Path.of("src/java/library");
  static final String LISTED =
      "java\\.(lang|io|math|net|nio|text|time|util|sql|nio\\.(charset|file)"
      + "|lang\\.reflect|time\\.(format|temporal)|util\\.(concurrent|function|regex|stream))";

  /** The library's classes by binary name. */
  static final Map<String, ClassTree> OURS = new TreeMap<>();

  public static void main(String[] args) throws Exception {
    writeClasses();
    for (Path file : walk(Path.of("src/java"))) {
      if (file.toString().endsWith(".java")) read(file);
    }
    List<String> lines = new ArrayList<>();
    for (String name : OURS.keySet()) {
      Set<String> lacking = isReal(name) ? lacking(name) : Set.of();
      if (!lacking.isEmpty()) lines.add(name + " " + String.join(" ", lacking));
    }
    Set<String> charsets = new TreeSet<>();
    for (Charset charset : Charset.availableCharsets().values()) {
      charsets.add(charset.name().toLowerCase());
      charset.aliases().forEach(alias -> charsets.add(alias.toLowerCase()));
    }
    lines.add("charsets " + String.join(" ", charsets));
    Files.write(LIBRARY.resolve("lacking-members.txt"), lines);
  }

  static List<Path> walk(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.toList();
    }
  }

  static boolean isReal(String name) {
    try {
      return Modifier.isPublic(load(name).getModifiers());
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, ClassLoader.getPlatformClassLoader());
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
      if (member instanceof ClassTree type) {
        OURS.put(prefix + type.getSimpleName(), type);
        collect(prefix + type.getSimpleName() + "$", type.getMembers());
      }
    }
  }

  /** The simple name without type arguments. A type variable counts as Object. */
  static String erased(String type) {
    return type.replaceAll("<.*>", "")
        .replace("...", "[]")
        .replaceAll(".*[.$]", "")
        .replaceAll("^[A-Z]\\b", "Object");
  }

  static void signatures(ClassTree type, boolean isOwn, Set<String> found) {
    for (Tree member : type.getMembers()) {
      if (member instanceof VariableTree field) found.add(field.getName().toString());
      if (member instanceof ClassTree nested) found.add(nested.getSimpleName().toString());
      if (member instanceof MethodTree method) {
        String name = method.getName().toString().replace("$new", "<init>");
        if (!isOwn && name.equals("<init>")) continue;
        found.add(name
            + method.getParameters().stream().map(p -> erased(p.getType().toString())).toList());
      }
    }
    List<Tree> parents = new ArrayList<>(type.getImplementsClause());
    if (type.getExtendsClause() != null) parents.add(type.getExtendsClause());
    for (Tree parent : parents) {
      OURS.forEach((name, other) -> {
        if (erased(name).equals(erased(parent.toString()))) signatures(other, false, found);
      });
    }
  }

  static Set<String> lacking(String name) throws ClassNotFoundException {
    Class<?> real = load(name);
    Set<String> ours = new HashSet<>();
    signatures(OURS.get(name), true, ours);
    List<Member> members = new ArrayList<>(List.of(real.getDeclaredConstructors()));
    members.addAll(List.of(real.getMethods()));
    members.addAll(List.of(real.getFields()));
    members.addAll(List.of(real.getDeclaredMethods()));
    members.addAll(List.of(real.getDeclaredFields()));
    Set<String> lacking = new TreeSet<>();
    for (Member member : members) {
      boolean visible = (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
      boolean inherited = member.getDeclaringClass() != real
          && List.of(Object.class, Throwable.class, Enum.class)
                 .contains(member.getDeclaringClass());
      if (!visible || inherited || member.isSynthetic()) continue;
      String simple = member instanceof Constructor ? "<init>" : member.getName();
      String parameters = member instanceof Executable code
          ? Stream.of(code.getGenericParameterTypes())
                .map(p -> erased(p.getTypeName()))
                .toList()
                .toString()
          : "";
      if (!ours.contains(simple + parameters)) lacking.add(simple);
    }
    for (Class<?> nested : real.getClasses()) {
      if (!ours.contains(nested.getSimpleName())) lacking.add(nested.getSimpleName());
    }
    return lacking;
  }
}
