import java.nio.file.Path;
import java.security.Permission;
import java.util.Arrays;

/**
 * Turns a program's System.exit into the end of its main(), and keeps an ordinary program from the
 * network, other processes and this machine's files. It is no defence against a hostile one.
 */
@SuppressWarnings("removal")
class Guard extends SecurityManager {
  private static final Path SCRATCH = Path.of(System.getProperty("hadoop.tmp.dir"));

  @SuppressWarnings("serial")
  static class Exit extends Error {}

  static void watch(boolean on) { System.setSecurityManager(on ? new Guard() : null); }

  @Override public void checkPermission(Permission permission) {}
  @Override public void checkPermission(Permission permission, Object context) {}
  @Override public void checkExit(int status) { throw new Exit(); }
  @Override public void checkConnect(String host, int port) { throw new SecurityException("no network: " + host); }
  @Override public void checkDelete(String file) { checkWrite(file); }

  @Override public void checkWrite(String file) {
    if (!Path.of(file).toAbsolutePath().normalize().startsWith(SCRATCH)) throw new SecurityException("no local files: " + file);
  }

  @Override public void checkExec(String command) {
    // File.canExecute asks this too, of Hadoop's scratch directories.
    if (Path.of(command).toFile().isDirectory()) return;
    if (Arrays.stream(getClassContext()).noneMatch(org.apache.hadoop.util.Shell.class::equals)) throw new SecurityException("no processes: " + command);
  }
}
