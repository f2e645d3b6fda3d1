package dev.assay.schema;

import dev.assay.spi.Component;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The components on the class path, by kind and name. */
public final class Components {
  private static final List<Component> ALL =
      ServiceLoader.load(Component.class, Components.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Components() {}

  public static List<Component> ofKind(String kind) {
    return ALL.stream().filter(component -> component.kind().equals(kind)).toList();
  }

  public static Optional<Component> find(String kind, String name) {
    return ofKind(kind).stream().filter(component -> component.name().equals(name)).findFirst();
  }

  /** A component that a valid spec names. */
  public static <T extends Component> T get(Class<T> type, String name) {
    return ALL.stream()
        .filter(component -> type.isInstance(component) && component.name().equals(name))
        .map(type::cast)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("no " + type.getSimpleName() + " is named " + name));
  }
}
