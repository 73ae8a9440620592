import org.apache.hadoop.shaded.com.fasterxml.jackson.databind.JsonNode;

/**
 * The whole-file reader's switches, for the scenario that is running. An export has no such class:
 * src/teach/export/java.rs resolves each use, so keep to the forms that www/java has now.
 */
class Switches {
  static boolean splittable, seeks, initializesTwice, marksDone;

  static void set(JsonNode reader) {
    splittable = reader.path("splittable").asBoolean(true);
    seeks = reader.path("seeks").asBoolean(false);
    initializesTwice = reader.path("initializesTwice").asBoolean(true);
    marksDone = reader.path("marksDone").asBoolean(true);
  }
}
