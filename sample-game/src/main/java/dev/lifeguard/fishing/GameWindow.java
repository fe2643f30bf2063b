package dev.lifeguard.fishing;

import dev.lifeguard.fishing.Options.UsageException;
import java.awt.AWTError;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.awt.Toolkit;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** The game in a window. The world is made, played and drawn on Swing's thread alone. */
final class GameWindow extends JComponent {
  private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / World.FRAMES_PER_SECOND;
  private static final int MOST_FRAMES_BEHIND = 10;

  private final JFrame window = new JFrame("Fishing");
  private final Timer timer = new Timer(4, event -> catchUp());
  private final Scene scene = new Scene();
  private final World world;
  private final long lastFrame;
  private long nextFrameAt = System.nanoTime();

  private GameWindow(World world, long lastFrame) {
    this.world = world;
    this.lastFrame = lastFrame;
  }

  static void open(Options options, PrintStream out, PrintStream err) throws UsageException {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (HeadlessException | AWTError | UnsatisfiedLinkError e) {
      throw new UsageException("there is no display for the window; run with --headless");
    }
    SwingUtilities.invokeLater(
        () -> new GameWindow(new World(options, err), options.frames()).start(out));
  }

  private void start(PrintStream out) {
    Mouse mouse = new Mouse();
    addMouseListener(mouse);
    addMouseMotionListener(mouse);
    setCursor(Cursor.getPredefinedCursor(Cursor.CROSSHAIR_CURSOR));
    setPreferredSize(new Dimension(World.WIDTH, World.HEIGHT));
    setOpaque(true);
    window.add(this);
    window.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
    window.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosed(WindowEvent event) {
            timer.stop();
            world.summary().forEach(out::println);
          }
        });
    window.pack();
    window.setLocationRelativeTo(null);
    window.setVisible(true);
    timer.start();
  }

  /** Plays the frames that are due. After a stall the game resumes, and does not race. */
  private void catchUp() {
    long now = System.nanoTime();
    nextFrameAt = Math.max(nextFrameAt, now - MOST_FRAMES_BEHIND * FRAME_NANOS);
    if (nextFrameAt <= now) {
      playFrame(now);
    }
    if (world.frame() == lastFrame) {
      timer.stop();
      window.dispose();
    }
  }

  /** What the player sees as one frame. If drawing is slow, that is several steps of the world. */
  private void playFrame(long now) {
    for (; nextFrameAt <= now && world.frame() < lastFrame; nextFrameAt += FRAME_NANOS) {
      world.step();
    }
    repaint();
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    Graphics2D g = (Graphics2D) graphics.create();
    g.scale(getWidth() / (double) World.WIDTH, getHeight() / (double) World.HEIGHT);
    scene.paint(g, world);
    g.dispose();
    // X11 queues drawing while the mouse rests, which makes the game stutter.
    Toolkit.getDefaultToolkit().sync();
  }

  private final class Mouse extends MouseAdapter {
    @Override
    public void mouseMoved(MouseEvent event) {
      control(event);
    }

    @Override
    public void mouseDragged(MouseEvent event) {
      control(event);
    }

    @Override
    public void mousePressed(MouseEvent event) {
      control(event);
    }

    @Override
    public void mouseReleased(MouseEvent event) {
      control(event);
    }

    private void control(MouseEvent event) {
      world.player.control(
          event.getX() * (double) World.WIDTH / getWidth(),
          event.getY() * (double) World.HEIGHT / getHeight(),
          (event.getModifiersEx() & MouseEvent.BUTTON1_DOWN_MASK) != 0);
    }
  }
}
