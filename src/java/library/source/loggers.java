package java.util.logging;

public class Level {
  public static final Level ALL = new Level("ALL", Integer.MIN_VALUE),
                            FINEST = new Level("FINEST", 300), FINER = new Level("FINER", 400),
                            FINE = new Level("FINE", 500), CONFIG = new Level("CONFIG", 700),
                            INFO = new Level("INFO", 800), WARNING = new Level("WARNING", 900),
                            SEVERE = new Level("SEVERE", 1000),
                            OFF = new Level("OFF", Integer.MAX_VALUE);
  private final String name;
  private final int value;
  protected Level(String name, int value) {
    this.name = name;
    this.value = value;
  }
  public String getName() { return name; }
  public final int intValue() { return value; }
  public final String toString() { return name; }
}

/** Every logger writes to standard error, from level INFO up. */
final class LogLines {
  public static void write(String level, String logger, Object message, Throwable cause) {
    System.err.println(level + " " + logger + ": " + message);
    if (cause != null) cause.printStackTrace();
  }
  public static void format(String level, String logger, String format, Object[] arguments) {
    int count = arguments == null ? 0 : arguments.length;
    Throwable cause = count > 0 && arguments[count - 1] instanceof Throwable
        ? (Throwable) arguments[--count]
        : null;
    StringBuilder text = new StringBuilder().append(format);
    for (int i = 0, at = 0; i < count && (at = text.indexOf("{}", at)) >= 0; i++) {
      String listed = Arrays.deepToString(new Object[] {arguments[i]});
      text.replace(at, at + 2, listed.substring(1, listed.length() - 1));
      at += listed.length() - 2;
    }
    write(level, logger, text, cause);
  }
}

public class Logger {
  private final String name;
  private Level least = Level.INFO;
  private Logger(String name) { this.name = name; }
  public static Logger getLogger(String name) { return new Logger(name); }
  public static Logger getGlobal() { return getLogger("global"); }
  public String getName() { return name; }
  public void setLevel(Level level) { least = level == null ? Level.INFO : level; }
  public boolean isLoggable(Level level) { return level.intValue() >= least.intValue(); }
  public void log(Level level, String message) { log(level, message, (Throwable) null); }
  public void log(Level level, String message, Throwable cause) {
    if (isLoggable(level) && level.intValue() >= Level.INFO.intValue())
      LogLines.write(level.getName(), name, message, cause);
  }
  public void finest(String message) { log(Level.FINEST, message); }
  public void finer(String message) { log(Level.FINER, message); }
  public void fine(String message) { log(Level.FINE, message); }
  public void config(String message) { log(Level.CONFIG, message); }
  public void info(String message) { log(Level.INFO, message); }
  public void warning(String message) { log(Level.WARNING, message); }
  public void severe(String message) { log(Level.SEVERE, message); }
}

package org.apache.commons.logging;

public interface Log {
  String getName();
  default boolean isTraceEnabled() { return false; }
  default boolean isDebugEnabled() { return false; }
  default boolean isInfoEnabled() { return true; }
  default boolean isWarnEnabled() { return true; }
  default boolean isErrorEnabled() { return true; }
  default boolean isFatalEnabled() { return true; }
  default void trace(Object message) { trace(message, null); }
  default void trace(Object message, Throwable cause) {}
  default void debug(Object message) { debug(message, null); }
  default void debug(Object message, Throwable cause) {}
  default void info(Object message) { info(message, null); }
  default void info(Object message, Throwable cause) {
    LogLines.write("INFO", getName(), message, cause);
  }
  default void warn(Object message) { warn(message, null); }
  default void warn(Object message, Throwable cause) {
    LogLines.write("WARN", getName(), message, cause);
  }
  default void error(Object message) { error(message, null); }
  default void error(Object message, Throwable cause) {
    LogLines.write("ERROR", getName(), message, cause);
  }
  default void fatal(Object message) { fatal(message, null); }
  default void fatal(Object message, Throwable cause) {
    LogLines.write("FATAL", getName(), message, cause);
  }
}

public abstract class LogFactory {
  public static Log getLog(String name) { return () -> name; }
  public static Log getLog(Class<?> type) { return getLog(type.getName()); }
}

package org.apache.log4j;

/** The log always goes to standard error, so there is nothing to set up. */
public class BasicConfigurator {
  public static void configure() {}
}

public class Level {
  public static final Level ALL = new Level("ALL"), TRACE = new Level("TRACE"),
                            DEBUG = new Level("DEBUG"), INFO = new Level("INFO"),
                            WARN = new Level("WARN"), ERROR = new Level("ERROR"),
                            FATAL = new Level("FATAL"), OFF = new Level("OFF");
  private final String name;
  private Level(String name) { this.name = name; }
  public String toString() { return name; }
}

public class LogManager {
  public static Logger getLogger(String name) { return Logger.getLogger(name); }
  public static Logger getLogger(Class<?> type) { return Logger.getLogger(type); }
  public static Logger getRootLogger() { return Logger.getRootLogger(); }
}

public class Logger {
  private final String name;
  protected Logger(String name) { this.name = name; }
  public static Logger getLogger(String name) { return new Logger(name); }
  public static Logger getLogger(Class<?> type) { return getLogger(type.getName()); }
  public static Logger getRootLogger() { return getLogger("root"); }
  public final String getName() {
    return name;
  } /** The level stays INFO. It changes only what the log shows. */
  public void setLevel(Level level) {}
  public boolean isTraceEnabled() { return false; }
  public boolean isDebugEnabled() { return false; }
  public boolean isInfoEnabled() { return true; }
  public void trace(Object message) { trace(message, null); }
  public void trace(Object message, Throwable cause) {}
  public void debug(Object message) { debug(message, null); }
  public void debug(Object message, Throwable cause) {}
  public void info(Object message) { info(message, null); }
  public void info(Object message, Throwable cause) {
    LogLines.write("INFO", getName(), message, cause);
  }
  public void warn(Object message) { warn(message, null); }
  public void warn(Object message, Throwable cause) {
    LogLines.write("WARN", getName(), message, cause);
  }
  public void error(Object message) { error(message, null); }
  public void error(Object message, Throwable cause) {
    LogLines.write("ERROR", getName(), message, cause);
  }
  public void fatal(Object message) { fatal(message, null); }
  public void fatal(Object message, Throwable cause) {
    LogLines.write("FATAL", getName(), message, cause);
  }
}

package org.slf4j;

public interface Logger {
  String getName();
  default boolean isTraceEnabled() { return false; }
  default boolean isDebugEnabled() { return false; }
  default boolean isInfoEnabled() { return true; }
  default boolean isWarnEnabled() { return true; }
  default boolean isErrorEnabled() { return true; }
  default void trace(String format, Object... arguments) {}
  default void debug(String format, Object... arguments) {}
  default void info(String format, Object... arguments) {
    LogLines.format("INFO", getName(), format, arguments);
  }
  default void warn(String format, Object... arguments) {
    LogLines.format("WARN", getName(), format, arguments);
  }
  default void error(String format, Object... arguments) {
    LogLines.format("ERROR", getName(), format, arguments);
  }
}

public final class LoggerFactory {
  private LoggerFactory() {}
  public static Logger getLogger(String name) { return () -> name; }
  public static Logger getLogger(Class<?> type) { return getLogger(type.getName()); }
}
