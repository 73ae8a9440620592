import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.shaded.com.fasterxml.jackson.databind.JsonNode;

/** Compiles a scenario's `sources` with javac and runs their main(), each task as if in a JVM of its own. */
public class Program {
  private static final String SITE = "scenario-site.xml", LOADER = "program";
  private static URL classes;

  static Map<String, Object> run(JsonNode scenario) throws Exception {
    Path directory = Files.createTempDirectory(Path.of(System.getProperty("hadoop.tmp.dir")), "program");
    Map<String, Object> refused = compile(scenario.get("sources"), directory);
    if (refused != null) return refused;
    if (scenario.has("compileOnly")) return Map.of("status", "compiled");
    classes = directory.toUri().toURL();
    BlockFileSystem.home = "/";
    Oracle.upload(scenario, writeSiteConfiguration(scenario, directory));
    WatchedRunner.begin();

    List<String> args = new ArrayList<>(scenario.has("args") ? List.of() : List.of("/in", "/out"));
    scenario.path("args").forEach(arg -> args.add(arg.asText()));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    ClassLoader own = Thread.currentThread().getContextClassLoader(), driver = newJvm();
    Throwable thrown = null;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    Thread.currentThread().setContextClassLoader(driver);
    Guard.watch(true);
    try {
      main(scenario, directory, driver).invoke(null, (Object) args.toArray(String[]::new));
    } catch (InvocationTargetException ended) {
      if (!(ended.getCause() instanceof Guard.Exit)) thrown = ended.getCause();
    } catch (ExceptionInInitializerError early) {
      thrown = early;
    } finally {
      Guard.watch(false);
      System.setOut(out);
      Thread.currentThread().setContextClassLoader(own);
    }
    if (WatchedRunner.firstFailure != null) thrown = WatchedRunner.firstFailure;
    Map<String, Object> report = new LinkedHashMap<>(thrown == null ? Map.of("status", "succeeded") : failure(thrown));
    report.put("jobs", new ArrayList<>(WatchedRunner.JOBS));
    report.put("stdout", printed.toString(StandardCharsets.UTF_8));
    return report;
  }

  /** Null if the sources compile, else a report of javac's first error. */
  private static Map<String, Object> compile(JsonNode sources, Path directory) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (JsonNode source : sources) {
      Path path = directory.resolve(source.get("path").asText());
      Files.createDirectories(path.getParent());
      paths.add(Files.writeString(path, source.get("text").asText()));
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
    String jars = System.getProperty("java.class.path").replaceFirst("^([^:]*:){2}", "");
    try (StandardJavaFileManager files = javac.getStandardFileManager(said, Locale.ROOT, StandardCharsets.UTF_8)) {
      javac.getTask(null, files, said, List.of("-g", "-proc:none", "-cp", jars, "-d", directory.toString()), null,
          files.getJavaFileObjectsFromPaths(paths)).call();
    }
    return said.getDiagnostics().stream().filter(one -> one.getKind() == Diagnostic.Kind.ERROR).findFirst()
        .map(error -> (Map<String, Object>) new TreeMap<String, Object>(Map.of("status", "not-compiled", "message", error.getMessage(Locale.ROOT),
            "at", Path.of(error.getSource().getName()).getFileName() + ":" + error.getLineNumber()))).orElse(null);
  }

  /** The scenario's settings are the cluster's: every `new Configuration()` starts with them. */
  private static Configuration writeSiteConfiguration(JsonNode scenario, Path directory) throws Exception {
    Configuration site = Oracle.configuration(scenario, new Configuration(false));
    site.set("fs.defaultFS", "hdfs://namenode:8020");
    site.set("fs.hdfs.impl", BlockFileSystem.Hdfs.class.getName());
    site.set("mapreduce.task.local.output.class", TaskJvm.class.getName());
    try (OutputStream to = Files.newOutputStream(directory.resolve(SITE))) { site.writeXml(to); }
    Configuration.addDefaultResource(SITE);
    Configuration whole = new Configuration();
    whole.addResource(site);
    return whole;
  }

  /** The class that `main` names, or else the only one that has a main(). */
  private static Method main(JsonNode scenario, Path directory, ClassLoader loader) throws Exception {
    if (scenario.has("main")) return open(loader.loadClass(scenario.get("main").asText()).getMethod("main", String[].class));
    List<Method> found = new ArrayList<>();
    try (var all = Files.walk(directory)) {
      for (Path file : all.filter(path -> path.toString().endsWith(".class")).toList())
        for (Method method : loader.loadClass(directory.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.')).getDeclaredMethods())
          if (method.getName().equals("main") && Modifier.isStatic(method.getModifiers())) found.add(method);
    }
    if (found.size() != 1) throw new IllegalArgumentException(scenario.path("title").asText() + " has " + found.size() + " main methods");
    return open(found.get(0));
  }

  private static Method open(Method method) {
    method.setAccessible(true);
    return method;
  }

  /** The root cause, and the innermost line of the program that was running. */
  private static Map<String, Object> failure(Throwable error) {
    Map<String, Object> report = Oracle.failure(error);
    while (error.getCause() != null) error = error.getCause();
    Arrays.stream(error.getStackTrace()).filter(frame -> LOADER.equals(frame.getClassLoaderName())).findFirst()
        .ifPresent(frame -> report.put("at", frame.getFileName() + ":" + frame.getLineNumber()));
    return report;
  }

  /** Fresh copies of the program's classes, and so of their static fields. They hide ours of the same name. */
  private static ClassLoader newJvm() {
    return new URLClassLoader(LOADER, new URL[] {classes}, Program.class.getClassLoader()) {
      @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
          Class<?> loaded = findLoadedClass(name);
          return loaded != null ? loaded : findResource(name.replace('.', '/') + ".class") != null ? findClass(name) : super.loadClass(name, resolve);
        }
      }
    };
  }

  /** Hadoop makes one of these for each task, before it loads any class of the job. */
  public static class TaskJvm extends MROutputFiles {
    @Override public void setConf(Configuration conf) {
      super.setConf(conf);
      conf.setClassLoader(newJvm());
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    }
  }
}
