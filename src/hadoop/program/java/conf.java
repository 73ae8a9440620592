package org.apache.hadoop.conf;

@Lacks("") public interface Configurable {
  void setConf(Configuration conf);
  Configuration getConf();
}

@Lacks("") public class Configured implements Configurable {
  private Configuration conf;
  public Configured() { this(null); }
  public Configured(Configuration conf) { setConf(conf); }
  public void setConf(Configuration conf) { this.conf = conf; }
  public Configuration getConf() { return conf; }
}

public class Configuration {
  private final LinkedHashMap<String, String> settings = new LinkedHashMap<>();

  public Configuration() { this(true); }
  public Configuration(boolean loadDefaults) { if (loadDefaults) load(Engine.clusterSettings()); }
  public Configuration(Configuration other) { settings.putAll(other.settings); }

  // Names and values alternate in these arrays.
  private void load(String[] pairs) {
    for (int i = 0; i < pairs.length; i += 2) settings.put(pairs[i], pairs[i + 1]);
  }
  private String[] dump() {
    String[] pairs = new String[2 * settings.size()];
    int i = 0;
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      pairs[i++] = setting.getKey();
      pairs[i++] = setting.getValue();
    }
    return pairs;
  }

  // A site file lies outside the model, and Hadoop passes over one that it cannot find.
  public void addResource(String name) { Engine.noteResource(name); }
  public void addResource(org.apache.hadoop.fs.Path file) { Engine.noteResource(file.toString()); }
  public native void addResource(InputStream in);
  public native void addResource(InputStream in, String name);
  public native void addResource(String name, boolean restrictedParser);
  public native void addResource(org.apache.hadoop.fs.Path file, boolean restrictedParser);
  public native void addResource(Configuration conf);

  public void set(String name, String value) {
    if (name == null) throw new IllegalArgumentException("Property name must not be null");
    if (value == null) throw new IllegalArgumentException("The value of property " + name + " must not be null");
    String key = Engine.currentName(name, false);
    if (Engine.isProbed()) Probe.setting(this, key, value);
    settings.put(key, value);
  }
  public void set(String name, String value, String source) { set(name, value); }
  public void unset(String name) { settings.remove(Engine.currentName(name, false)); }
  public void setQuietMode(boolean isQuiet) {}
  public void setPattern(String name, Pattern pattern) { set(name, pattern.pattern()); }
  public void setIfUnset(String name, String value) { if (get(name) == null) set(name, value); }
  public void setInt(String name, int value) { set(name, Integer.toString(value)); }
  public void setLong(String name, long value) { set(name, Long.toString(value)); }
  public void setFloat(String name, float value) { set(name, Float.toString(value)); }
  public void setDouble(String name, double value) { set(name, Double.toString(value)); }
  public void setBoolean(String name, boolean value) { set(name, Boolean.toString(value)); }
  public void setBooleanIfUnset(String name, boolean value) { setIfUnset(name, Boolean.toString(value)); }
  public <T extends Enum<T>> void setEnum(String name, T value) { set(name, value.toString()); }
  public void setStrings(String name, String... values) { set(name, String.join(",", values)); }
  public void setClass(String name, Class<?> theClass, Class<?> xface) {
    if (!xface.isAssignableFrom(theClass)) throw new RuntimeException(theClass + " not " + xface.getName());
    set(name, theClass.getName());
  }

  public String getRaw(String name) {
    String key = Engine.currentName(name, true), value = settings.get(key);
    return value != null ? value : Engine.defaultValue(key);
  }
  public String get(String name) { return expand(getRaw(name), 0); }
  public String get(String name, String defaultValue) {
    String value = getRaw(name);
    return expand(value != null ? value : defaultValue, 0);
  }
  private String expand(String value, int depth) {
    int open = value == null ? -1 : value.indexOf("${"), close = open < 0 ? -1 : value.indexOf('}', open);
    if (close < 0) return value;
    if (depth == 20) throw new IllegalStateException("Variable substitution depth too large: 20 " + value);
    String name = value.substring(open + 2, close), inner = getRaw(name);
    // Hadoop would also look among the properties and the environment of its JVM.
    if (name.matches("(env|file|hadoop|java|line|os|path|sun|user)\\..*|.*[${ ].*|") && inner == null) throw Vm.refuse("${" + name + "}");
    if (inner == null) return value;
    return expand(value.substring(0, open) + inner + value.substring(close + 1), depth + 1);
  }
  public String getTrimmed(String name) {
    String value = get(name);
    return value == null ? null : value.trim();
  }
  public String getTrimmed(String name, String defaultValue) {
    String value = getTrimmed(name);
    return value == null ? defaultValue : value;
  }
  private static String hexDigits(String value) {
    String sign = value.startsWith("-") ? "-" : "", rest = value.substring(sign.length());
    return rest.startsWith("0x") || rest.startsWith("0X") ? sign + rest.substring(2) : null;
  }
  public int getInt(String name, int defaultValue) {
    String value = getTrimmed(name);
    if (value == null) return defaultValue;
    String hex = hexDigits(value);
    return hex != null ? Integer.parseInt(hex, 16) : Integer.parseInt(value);
  }
  public int[] getInts(String name) {
    String[] parts = getTrimmedStrings(name);
    int[] numbers = new int[parts.length];
    for (int i = 0; i < parts.length; i++) numbers[i] = Integer.parseInt(parts[i]);
    return numbers;
  }
  public long getLong(String name, long defaultValue) {
    String value = getTrimmed(name);
    if (value == null) return defaultValue;
    String hex = hexDigits(value);
    return hex != null ? Long.parseLong(hex, 16) : Long.parseLong(value);
  }
  public float getFloat(String name, float defaultValue) {
    String value = getTrimmed(name);
    return value == null ? defaultValue : Float.parseFloat(value);
  }
  public double getDouble(String name, double defaultValue) {
    String value = getTrimmed(name);
    return value == null ? defaultValue : Double.parseDouble(value);
  }
  public boolean getBoolean(String name, boolean defaultValue) {
    String value = getTrimmed(name);
    return "true".equalsIgnoreCase(value) || defaultValue && !"false".equalsIgnoreCase(value);
  }
  public <T extends Enum<T>> T getEnum(String name, T defaultValue) {
    String value = getTrimmed(name);
    return value == null ? defaultValue : Enum.valueOf(defaultValue.getDeclaringClass(), value);
  }
  public Pattern getPattern(String name, Pattern defaultValue) { return get(name, "").isEmpty() ? defaultValue : Pattern.compile(get(name)); }
  public String[] getStrings(String name) { return org.apache.hadoop.util.StringUtils.getStrings(get(name)); }
  public String[] getStrings(String name, String... defaultValue) { return get(name) == null ? defaultValue : getStrings(name); }
  public Collection<String> getStringCollection(String name) { return org.apache.hadoop.util.StringUtils.getStringCollection(get(name)); }
  public String[] getTrimmedStrings(String name) { return org.apache.hadoop.util.StringUtils.getTrimmedStrings(get(name)); }
  public String[] getTrimmedStrings(String name, String... defaultValue) { return get(name) == null ? defaultValue : getTrimmedStrings(name); }

  public Class<?> getClassByName(String name) throws ClassNotFoundException { return Class.forName(name); }
  public Class<?> getClass(String name, Class<?> defaultValue) {
    String value = getTrimmed(name);
    try {
      return value == null ? defaultValue : getClassByName(value);
    } catch (ClassNotFoundException missing) {
      throw new RuntimeException(missing);
    }
  }
  public <U> Class<? extends U> getClass(String name, Class<? extends U> defaultValue, Class<U> xface) {
    Class<?> found = getClass(name, defaultValue);
    if (found != null && !xface.isAssignableFrom(found)) throw new RuntimeException(found + " not " + xface.getName());
    return (Class<? extends U>) found;
  }
}
