import io.netty.util.Recycler;

/** Recycles an object twice in a recycler of Netty 4.2 that does not check for that. */
public class UnguardedRecycler {
  record Message(Recycler.Handle<Message> handle) {}

  public static void main(String[] args) {
    Recycler<Message> pool =
        new Recycler<>(64, true) {
          @Override
          protected Message newObject(Handle<Message> handle) {
            return new Message(handle);
          }
        };
    Message message = pool.get();
    message.handle.recycle(message);
    message.handle.recycle(message);
    Message first = pool.get();
    Message second = pool.get(); // @second-owner
    System.out.println(first == second);
  }
}
