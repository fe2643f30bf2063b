package dev.lifeguard.reports.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object under construction. Its keys stay in order. */
final class Json {
  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  /** The value is null, a number, a boolean, a text, a list or a {@link #map}. */
  Json with(String key, @Nullable Object value) {
    members.put(key, value);
    return this;
  }

  Json with(String key, Json object) {
    return with(key, object.map());
  }

  Map<String, @Nullable Object> map() {
    return members;
  }

  /** Only ASCII, which survives any console's encoding and holds no escape that one would obey. */
  String document() throws IOException {
    JsonFactory ascii = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    return JSON.builder(ascii)
            .enable(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES)
            .build()
            .asString(members)
        + System.lineSeparator();
  }
}
