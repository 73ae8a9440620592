// The classes that the compiler and the VM rely on. core.rs has their natives.
package java.lang;

public class Object {
  public Object() {}
  public final native Class<?> getClass();
  public native int hashCode();
  public boolean equals(Object other) { return this == other; }
  public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
  protected Object clone() throws CloneNotSupportedException {
    if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
    return Vm.copy(this);
  }
  protected void finalize() throws Throwable {}
  public final native void wait() throws InterruptedException;
  public final native void wait(long millis) throws InterruptedException;
  public final native void notify();
  public final native void notifyAll();
}

public interface Cloneable {}

public interface AutoCloseable { void close() throws Exception; }

public abstract class Record { protected Record() {} }

public @interface Override {}
public @interface Deprecated {}
public @interface SuppressWarnings {}
public @interface SafeVarargs {}
public @interface FunctionalInterface {}

// Helpers for the library, and for the code that the compiler writes.
public final class Vm {
  static native <T> T[] newArray(T[] like, int length);
  static native int identityHash(Object object);
  static native long tick();
  static native Error refuse(String what);
  static native <T> T copy(T object);
  static native <T> T construct(Class<T> type, Object... args) throws NoSuchMethodException, InstantiationException;
  static native void initialize(Class<?> type);

  public static boolean equal(Object a, Object b) { return a == b || a != null && a.equals(b); }
  public static int hash(Object object, int ofNull) { return object == null ? ofNull : object.hashCode(); }
  public static String nestedName(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return outer == null ? type.getSimpleName() : nestedName(outer) + "." + type.getSimpleName();
  }
  static String text(Object object) { return object == null ? null : object.toString(); }
  static void close(AutoCloseable resource, Throwable pending) throws Exception {
    if (resource == null) return;
    try {
      resource.close();
    } catch (Throwable thrown) {
      if (pending == null) throw thrown;
      pending.addSuppressed(thrown);
    }
  }
}

public final class Class<T> implements java.io.Serializable {
  private int id;
  private Class() {}
  public native String getName();
  public native String getSimpleName();
  public native boolean isInstance(Object object);
  public native boolean isAssignableFrom(Class<?> other);
  public native boolean isInterface();
  public native boolean isPrimitive();
  public native boolean isEnum();
  public native Class<?> getComponentType();
  public native Class<?> getEnclosingClass();
  private native Class<? super T> parent();
  private native T[] constants();
  private static native Class<?> find(String name);

  public static Class<?> forName(String name) throws ClassNotFoundException {
    Class<?> found = find(name);
    if (found == null) throw new ClassNotFoundException(name);
    Vm.initialize(found);
    return found;
  }
  public T newInstance() throws InstantiationException, IllegalAccessException {
    try {
      return Vm.construct(this);
    } catch (NoSuchMethodException missing) {
      throw new InstantiationException(getName()).initCause(missing);
    }
  }
  public Class<? super T> getSuperclass() { return isInterface() ? null : parent(); }
  public ClassLoader getClassLoader() { return getName().startsWith("java.") ? null : ClassLoader.getSystemClassLoader(); }
  public java.io.InputStream getResourceAsStream(String name) { return ClassLoader.getSystemClassLoader().getResourceAsStream(name); }
  public boolean isArray() { return getComponentType() != null; }
  public boolean isAnonymousClass() { return getSimpleName().length() == 0; }
  public T[] getEnumConstants() { return isEnum() ? constants() : null; }
  public String getTypeName() { return isArray() ? getComponentType().getTypeName() + "[]" : getName(); }
  public String getCanonicalName() {
    if (isArray()) return getComponentType().getCanonicalName() + "[]";
    Class<?> outer = getEnclosingClass();
    if (outer == null) return getName();
    boolean isMember = getName().equals(outer.getName() + "$" + getSimpleName());
    return isMember && outer.getCanonicalName() != null ? outer.getCanonicalName() + "." + getSimpleName() : null;
  }
  public String getPackageName() { return getName().substring(0, Math.max(0, getName().lastIndexOf('.'))); }
  public T cast(Object object) {
    if (object == null || isInstance(object)) return (T) object;
    throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
  }
  public <U> Class<? extends U> asSubclass(Class<U> other) {
    if (!other.isAssignableFrom(this)) throw new ClassCastException(toString());
    return (Class<? extends U>) this;
  }
  public String toString() { return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName(); }
}

// The compiler sets both fields before a constant's constructor runs.
public abstract class Enum<E extends Enum<E>> implements Comparable<E>, java.io.Serializable {
  private String name;
  private int ordinal;
  protected Enum() {}
  public final String name() { return name; }
  public final int ordinal() { return ordinal; }
  public String toString() { return name; }
  public final boolean equals(Object other) { return this == other; }
  public final int hashCode() { return Vm.identityHash(this); }
  public final int compareTo(E other) { return ordinal - ((Enum<?>) other).ordinal; }
  public final Class<E> getDeclaringClass() {
    Class<?> type = getClass();
    return (Class<E>) (type.isEnum() ? type : type.getSuperclass());
  }
  public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
    if (name == null) throw new NullPointerException("Name is null");
    for (T constant : type.getEnumConstants()) if (constant.name().equals(name)) return constant;
    throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
  }
}

// exceptions.rs knows the order of the fields.
public class Throwable implements java.io.Serializable {
  private String message;
  private Throwable cause;
  private Object trace;
  private Throwable[] suppressed;

  public Throwable() { fillInStackTrace(); }
  public Throwable(String message) { this(message, null); }
  public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
  public Throwable(String message, Throwable cause) {
    this();
    this.message = message;
    this.cause = cause;
  }
  protected Throwable(String message, Throwable cause, boolean suppresses, boolean traces) { this(message, cause); }
  public native Throwable fillInStackTrace();
  private native String[] frames();

  public String getMessage() { return message; }
  public String getLocalizedMessage() { return getMessage(); }
  public Throwable getCause() { return cause; }
  public Throwable initCause(Throwable cause) {
    if (this.cause != null) throw new IllegalStateException("Can't overwrite cause with " + (cause == null ? "a null" : cause), this);
    if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
    this.cause = cause;
    return this;
  }
  public String toString() {
    String text = getLocalizedMessage();
    return text == null ? getClass().getName() : getClass().getName() + ": " + text;
  }
  public final Throwable[] getSuppressed() { return suppressed == null ? new Throwable[0] : suppressed.clone(); }
  public final void addSuppressed(Throwable other) {
    if (other == this) throw new IllegalArgumentException("Self-suppression not permitted", other);
    if (other == null) throw new NullPointerException("Cannot suppress a null exception.");
    Throwable[] before = getSuppressed();
    suppressed = new Throwable[before.length + 1];
    System.arraycopy(before, 0, suppressed, 0, before.length);
    suppressed[before.length] = other;
  }
  public StackTraceElement[] getStackTrace() {
    String[] parts = frames();
    StackTraceElement[] elements = new StackTraceElement[parts.length / 4];
    for (int at = 0; at < parts.length; at += 4) {
      elements[at / 4] = new StackTraceElement(parts[at], parts[at + 1], parts[at + 2], Integer.parseInt(parts[at + 3]));
    }
    return elements;
  }
  public void printStackTrace() { printStackTrace(System.err); }
  public void printStackTrace(java.io.PrintStream out) { out.print(traceText()); }
  public void printStackTrace(java.io.PrintWriter out) { out.print(traceText()); }
  private String traceText() {
    StringBuilder text = new StringBuilder();
    Throwable next = this;
    for (int count = 0; next != null && count < 100; count++, next = next.getCause()) {
      text.append(count == 0 ? "" : "Caused by: ").append(next).append('\n');
      for (StackTraceElement element : next.getStackTrace()) text.append("\tat " + element + "\n");
    }
    return text.toString();
  }
}

public final class StackTraceElement implements java.io.Serializable {
  private final String className, method, file;
  private final int line;
  public StackTraceElement(String className, String method, String file, int line) {
    this.className = className;
    this.method = method;
    this.file = file;
    this.line = line;
  }
  public String getClassName() { return className; }
  public String getMethodName() { return method; }
  public String getFileName() { return file; }
  public int getLineNumber() { return line; }
  public String toString() { return className + "." + method + "(" + file + ":" + line + ")"; }
}
