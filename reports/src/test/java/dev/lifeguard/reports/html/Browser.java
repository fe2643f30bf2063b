package dev.lifeguard.reports.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium with no network. Starting it skips the test if it is not installed. */
final class Browser implements AutoCloseable {
  private static final Path SCREENSHOTS = Path.of("target", "screenshots");

  /** Warns whenever it has no typed DevTools bindings for the browser. These tests need none. */
  private static final Logger DEVTOOLS_LOG = Logger.getLogger("org.openqa.selenium.devtools");

  private final ChromeDriver driver;

  Browser() {
    DEVTOOLS_LOG.setLevel(Level.SEVERE);
    Path chromedriver =
        onPath("chromedriver").orElseGet(() -> abort("Needs Chromium, with chromedriver on PATH"));
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    onPath("chromium").ifPresent(chromium -> options.setBinary(chromium.toFile()));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.toFile()).build(),
            options);
  }

  /** Opens the file in a light desktop window. */
  void open(Path page) {
    resize(1280, 900);
    prefer("light");
    driver.get(page.toUri().toString());
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Sets the system's colour scheme. */
  void prefer(String scheme) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  WebElement one(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  int count(String selector) {
    return texts(selector).size();
  }

  /** The text of each match, also of those that are folded away. */
  List<String> texts(String selector) {
    Object texts =
        script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())",
            selector);
    return ((List<?>) texts).stream().map(String.class::cast).toList();
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  Object script(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Opens the page anew on a laptop and on a phone. */
  void assertFirstCureIsOnScreen() {
    for (int[] size : new int[][] {{1280, 640}, {375, 667}}) {
      resize(size[0], size[1]);
      driver.navigate().refresh();
      Rectangle cure = one(".remedy").getRect();
      assertThat(cure.y + cure.height).as("at a width of %d", size[0]).isLessThan(size[1]);
    }
  }

  /** The words that the charts on screen paint when they are drawn again. */
  List<String> textOfCharts() {
    Object words =
        driver.executeAsyncScript(
            """
            const words = [];
            CanvasRenderingContext2D.prototype.fillText = (text) => {
              words.push(String(text));
              setTimeout(() => arguments[0](words));
            };
            document.dispatchEvent(new Event('themechange'));
            """);
    return ((List<?>) words).stream().map(String.class::cast).toList();
  }

  /** Script errors and refused loads since the last call. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Leaves a picture in target/screenshots, for whoever changes the page to look at. */
  void screenshot(String name) throws IOException {
    Files.write(
        Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static Optional<Path> onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(new File(folder, program), new File(folder, program + ".exe")))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }
}
